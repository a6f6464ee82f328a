//! Times every registered solver and a plain simulation: on a real-sized game, then as games grow.
//!
//! `cargo bench -p day09-marble -- --svg FILE` also plots the growth.

use std::collections::VecDeque;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, iter};

use anyhow::{Result, ensure};
use aoc_harness::chart::{self, COLOURS, Chart, LogAxis};
use aoc_harness::timing::{self, Nanos};
use aoc_harness::{Day, output};
use clap::Parser;
use day09_marble::Game;

const DAY: Day = aoc_harness::day!();
const PLAYERS: usize = 441;
const BUDGET: Duration = Duration::from_millis(300);

#[derive(Parser)]
#[command(ignore_errors = true)]
struct Args {
    /// Plot time against marbles in this file
    #[arg(long)]
    svg: Option<PathBuf>,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.bench {
        return Ok(());
    }
    DAY.bench("431 players; last marble is worth 71309 points")?;
    let baseline = || plain_simulation(black_box(431), black_box(7_130_900));
    ensure!(u128::from(baseline()) == Game::new(431, 7_130_900)?.high_score());
    let time = Nanos(timing::measure(BUDGET, baseline).median);
    output::print(format_args!("Part 2 as a plain VecDeque simulation: {time}\n"))?;

    let mut curves = Vec::new();
    for solver in DAY.solvers().iter().filter(|solver| solver.part() == 1) {
        curves.push(Curve::new(solver.name(), |last| {
            solver.solve(&format!("{PLAYERS} {last}")).is_ok()
        }));
    }
    curves.push(Curve::new("every score", |last| {
        black_box(Game::new(PLAYERS, last).map(|game| game.scores())).is_ok()
    }));
    curves.push(Curve::new("VecDeque", |last| {
        last <= 100_000_000 && plain_simulation(black_box(PLAYERS), last as u32) > 0
    }));
    // A machine's speed drifts, so the points that are compared are measured together.
    for exponent in EXPONENTS {
        curves.iter_mut().for_each(|curve| curve.measure(10_u64.pow(exponent)));
    }

    output::print(format_args!("{PLAYERS} players, and the growth from the row above"))?;
    output::print(table(&curves))?;
    if let Some(file) = args.svg {
        fs::write(file, plot(&curves).to_string())?;
    }
    Ok(())
}

/// The baseline that most solutions resemble.
fn plain_simulation(players: usize, last: u32) -> u64 {
    let mut scores = vec![0; players];
    let mut circle = VecDeque::with_capacity(last as usize + 1);
    circle.push_back(0);
    for marble in 1..=last {
        if marble % 23 == 0 {
            circle.rotate_right(7);
            scores[marble as usize % players] += u64::from(marble + circle.pop_back().unwrap_or(0));
            circle.rotate_left(1);
        } else {
            circle.rotate_left(1);
            circle.push_back(marble);
        }
    }
    scores.into_iter().max().unwrap_or(0)
}

const EXPONENTS: std::ops::RangeInclusive<u32> = 3..=13;

struct Curve {
    name: &'static str,
    /// Plays to a last marble, or declines a game that is too long.
    play: Box<dyn Fn(u64) -> bool>,
    /// For each of the first few [`EXPONENTS`].
    nanos: Vec<f64>,
}

impl Curve {
    fn new(name: &'static str, play: impl Fn(u64) -> bool + 'static) -> Self {
        Self { name, play: Box::new(play), nanos: Vec::new() }
    }

    fn measure(&mut self, last: u64) {
        if (self.play)(last) {
            self.nanos.push(timing::measure(BUDGET, || (self.play)(black_box(last))).median);
        }
    }
}

fn table(curves: &[Curve]) -> String {
    let names = Vec::from_iter(curves.iter().map(|curve| format!(">{}", curve.name)));
    let headings = Vec::from_iter(iter::once(">Marbles").chain(names.iter().map(String::as_str)));
    let rows = EXPONENTS.enumerate().map(|(row, exponent)| {
        let cells = curves.iter().map(|curve| match curve.nanos.get(..=row) {
            Some(&[.., before, time]) => format!("{} (x{:.1})", Nanos(time), time / before),
            Some(&[time]) => Nanos(time).to_string(),
            _ => String::new(),
        });
        iter::once(format!("10^{exponent}")).chain(cells).collect()
    });
    output::table(&headings, rows)
}

fn plot(curves: &[Curve]) -> Chart {
    let (left, right, top, bottom) = (80.0, 620.0, 56.0, 410.0);
    let marbles = || EXPONENTS.map(|exponent| 10_f64.powi(exponent as i32));
    let x = LogAxis::fit(marbles(), left..right);
    let y = LogAxis::fit(curves.iter().flat_map(|curve| curve.nanos.clone()), bottom..top);

    let title = format!("Marble Mania: time against marbles, with {PLAYERS} players");
    let mut chart = Chart::new(&title, 780.0, 470.0);
    for (exponent, at) in x.ticks() {
        chart.grid_line((at, top), (at, bottom));
        chart.text((at, bottom + 20.0), &format!("1e{exponent}"), "middle muted");
    }
    chart.text(((left + right) / 2.0, bottom + 44.0), "Marbles", "middle");
    for (exponent, at) in y.ticks() {
        chart.grid_line((left, at), (right, at));
        chart.text((left - 8.0, at + 4.0), &chart::time_label(exponent), "end muted");
    }
    // Backwards, so that the default solver lies on top.
    for (index, curve) in curves.iter().enumerate().rev() {
        let colour = COLOURS[index % COLOURS.len()];
        let points = Vec::from_iter(marbles().zip(&curve.nanos).map(|(m, &t)| (x.at(m), y.at(t))));
        chart.line(&points, colour);
        points.iter().for_each(|&point| chart.dot(point, colour));
        let key = top + 10.0 + 24.0 * index as f64;
        chart.rectangle((right + 20.0, key - 6.0), 22.0, 5.0, colour);
        chart.text((right + 50.0, key), curve.name, "");
    }
    chart
}
