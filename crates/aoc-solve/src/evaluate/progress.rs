//! An evaluation as a command without a screen shows it, on standard error.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_output::{note, status};

use super::rows::Row;
use super::{Event, Plan, evaluate};
use crate::build::Built;
use crate::inputs::Kind;
use crate::workspace::Workspace;

/// Once a solver has run for this long, the answers before it are shown ahead of the table.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn with_progress(workspace: &Workspace, built: &[Built], plan: Plan) -> Result<Vec<Row>> {
    let (mut answers, mut told) = (Vec::new(), 0);
    let (mut start, mut is_mid_line) = (Instant::now(), false);
    evaluate(workspace, built, plan, &mut |event| {
        match event {
            Event::Started { .. } => start = Instant::now(),
            Event::Running { printed, .. } if !printed.is_empty() => {
                status("");
                _ = io::stderr().write_all(&printed);
                is_mid_line = !printed.ends_with(b"\n");
            }
            // It would be drawn over a prompt, or over the solver's own bar.
            Event::Running { .. } if is_mid_line => {}
            Event::Running { bar, .. } => {
                if start.elapsed() > PATIENCE {
                    answers[told..].iter().for_each(note);
                    told = answers.len();
                }
                status(&bar);
            }
            Event::Judged { rows, .. } => {
                status("");
                for row in rows.iter().filter(|row| row.input != Kind::Example) {
                    let [day, part, _] = row.label();
                    let about = format!("{}, {}", row.input_label(), row.status_label());
                    let line = row
                        .record
                        .plain_answer()
                        .map(|answer| format!("{day} part {part}: {answer} ({about})"));
                    answers.extend(line.filter(|line| !answers.contains(line)));
                }
            }
        }
        ControlFlow::Continue(())
    })
}
