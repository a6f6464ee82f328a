//! Judges one date's runs. It is pure, so it is simply done again as each run ends.

use aoc_records::Record;
use itertools::Itertools;

use super::rows::{Row, Run};
use super::steps::Step;
use crate::inputs::Kind;

/// The rows of `steps`, by crate and then by part.
pub fn rows(steps: &[Step]) -> Vec<Row> {
    let mut judged = steps.to_vec();
    for (index, step) in steps.iter().enumerate() {
        let Some(Run { input, .. }) = &step.row.run else { continue };
        if steps[..index].iter().any(|earlier| earlier.shares_input(step)) {
            continue;
        }
        let mut records = Vec::new();
        for Step { row, .. } in judged.iter_mut().filter(|other| other.shares_input(step)) {
            let part = usize::from(row.record.part) - 1;
            row.checked = input.known.as_ref().is_ok_and(|known| row.record.check(&known[part]));
            records.push(&mut row.record);
        }
        match &input.example {
            Some(example) if step.row.input == Kind::Example => example.judge(&mut records),
            Some(example) => records.into_iter().for_each(|record| example.cast_doubt(record)),
            None => {}
        }
    }

    let mut rows =
        judged.into_iter().filter(|step| !step.is_extra).map(|step| step.row).collect_vec();
    compare_solvers(&mut rows);
    rows.chunk_by_mut(|a, b| a.solution == b.solution)
        .for_each(|rows| rows.sort_by_key(|row| row.record.part));
    rows
}

/// Marks the solvers, in whichever crate, that were asked the same thing and disagree.
fn compare_solvers(rows: &mut [Row]) {
    let questions = rows.iter_mut().filter_map(|Row { record, run, .. }| {
        let input = &run.as_ref()?.input;
        Some(((record.part, &input.bytes, input.params_of(record.part)), record))
    });
    questions.into_group_map().into_values().for_each(Record::must_agree);
}
