//! Draws a report as bars on a logarithmic scale.

use aoc_common::text::printable;
use aoc_output::Nanos;
use aoc_output::chart::{self, COLOURS, Chart, LogAxis};
use itertools::Itertools;

use super::measure::Timed;
use super::report::Report;

const TOP: f64 = 84.0;
const ROW: f64 = 40.0;
const LINE: f64 = 14.0;
const PLOT: f64 = 480.0;
/// A generous width for one character, as an SVG cannot measure its text.
const CHARACTER: f64 = 7.6;

pub fn draw(report: &Report) -> Chart {
    let answers = report.results.iter().map(answer_lines).collect_vec();
    let heights =
        answers.iter().map(|lines| ROW + LINE * lines.len().saturating_sub(1) as f64).collect_vec();
    let width_of = |text: &str| CHARACTER * text.chars().count() as f64;
    let widest = |widths: &mut dyn Iterator<Item = f64>| widths.fold(60.0, f64::max);

    let left = 32.0 + widest(&mut report.results.iter().map(|timed| width_of(&timed.name())));
    let answer_left = left + PLOT + 70.0;
    let right = answer_left + widest(&mut answers.iter().flatten().map(|line| width_of(line)));
    let bottom = TOP + heights.iter().sum::<f64>();
    let timings = report.results.iter().filter_map(|timed| timed.timing.as_ref());
    let times = timings.flat_map(|timing| [timing.parse.median, timing.solve.median]);
    // From 1 ns, so that every bar has a length.
    let axis = LogAxis::fit(times.chain([1.0]), left..left + PLOT);

    let setting = report.setting();
    let width = right.max(width_of(&setting)) + 24.0;
    let mut chart = Chart::new("Median time per call, on a log scale", width, bottom + 40.0);
    chart.text((20.0, 48.0), &setting, "muted");
    for (index, step) in ["parse", "solve"].into_iter().enumerate() {
        let x = left + 80.0 * index as f64;
        chart.rectangle((x, TOP - 20.0), 14.0, 10.0, colour(index));
        chart.text((x + 20.0, TOP - 10.0), step, "");
    }
    chart.text((answer_left, TOP - 10.0), "answer", "");
    for (exponent, x) in axis.ticks() {
        chart.grid_line((x, TOP), (x, bottom));
        chart.text((x, bottom + 20.0), &chart::time_label(exponent), "middle muted");
    }

    let mut y = TOP;
    for (timed, lines, height) in itertools::izip!(&report.results, &answers, heights) {
        chart.text((left - 12.0, y + 24.0), &timed.name(), "end");
        match &timed.timing {
            None => chart.text((left + 6.0, y + 24.0), &timed.row.status_label(), "muted"),
            Some(timing) => {
                for (index, time) in
                    [timing.parse.median, timing.solve.median].into_iter().enumerate()
                {
                    let (top, end) = (y + 6.0 + 15.0 * index as f64, axis.at(time));
                    chart.rectangle((left, top), end - left, 13.0, colour(index));
                    chart.text((end + 6.0, top + 11.0), &Nanos(time).to_string(), "");
                }
            }
        }
        for (index, line) in lines.iter().enumerate() {
            chart.text((answer_left, y + 24.0 + LINE * index as f64), line, "code");
        }
        y += height;
    }
    chart
}

/// Orange for parsing and blue for solving.
fn colour(step: usize) -> &'static str {
    COLOURS[1 - step]
}

/// As much of the answer as a chart has room for, which is enough for drawn letters.
fn answer_lines(timed: &Timed) -> Vec<String> {
    const MOST_LINES: usize = 12;
    const MOST_COLUMNS: usize = 64;
    let answer = printable(&timed.row.answer());
    let shorten = |(index, line): (usize, &str)| match line.char_indices().nth(MOST_COLUMNS) {
        _ if index == MOST_LINES => "…".to_owned(),
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    answer.lines().take(MOST_LINES + 1).enumerate().map(shorten).collect()
}
