//! The screen of `watch`, as a function of its state.

use std::borrow::Cow;

use aoc_common::text::printable;
use aoc_output::{Cell, Nanos, Table};
use aoc_records::Status;
use aoc_solve::{Kind, Row, rows};
use console::{strip_ansi_codes, truncate_str};
use itertools::Itertools;

use super::dialog;
use super::results::{Results, Shown};
use super::state::{State, View};
use crate::site::spell;
use crate::ui::{BAD, BOLD, DOUBTFUL, GOOD, QUIET, SILVER, count, paint, wrap};

/// A heading, and the lines that were printed or drawn. They are never wrapped, since a grid that
/// wraps cannot be read.
type Block<'a> = (String, &'a [String]);

pub fn screen(state: &State) -> Vec<String> {
    let (width, room) = (state.size.0, room(state));
    let (mut body, keys) = match state.view {
        View::Results => {
            let frames = if state.results.films().is_empty() { "" } else { "f frames  " };
            let keys =
                format!("s submit  p puzzle  o output  {frames}1 2 part  e example  a all  q quit");
            (fit(summary(state, width), &blocks(&state.results), room), keys)
        }
        view => {
            let (lines, place) = state.pager.show(&long_text(state), room);
            (
                lines,
                match view {
                    _ if state.pager.is_typing => place,
                    View::Frames => {
                        "space play  ← → step  + - speed  ↑ ↓ h l scroll  Tab other run  q back"
                            .to_owned()
                    }
                    _ => format!("{place}   / search   ↑ ↓ ← → space b scroll   q back"),
                },
            )
        }
    };
    body.resize(room, String::new());
    let second = match (&state.results.work, state.view) {
        (_, View::Frames) => paint(&SILVER, &state.player.place),
        (work, _) => work.as_ref().map(|work| printable(&work.bar)).unwrap_or_default(),
    };
    let keys = paint(&QUIET, state.dialog.as_ref().map_or(&*keys, |dialog| dialog.keys()));
    let lines = [vec![heading(state), second], body, footer(state), vec![keys]].concat();
    lines.iter().map(|line| truncate_str(line, width, "…").into_owned()).collect()
}

/// How many lines lie between the heading and the footer.
pub fn room(state: &State) -> usize {
    state.size.1.saturating_sub(3 + footer(state).len())
}

/// A finished round, where there is no screen.
pub fn report(state: &State) -> String {
    format!("{}\n\n{}\n", heading(state), everything(state, usize::MAX).join("\n"))
}

/// What stays in the terminal.
pub fn parting(state: &State) -> String {
    format!("{}\n\n{}", summary(state, usize::MAX).join("\n"), printable(&state.verdict))
        .trim()
        .to_owned()
}

/// All the lines of a view that scrolls.
pub fn long_text(state: &State) -> Vec<Cow<'_, str>> {
    let wrapped = |text: &str| wrap(text, state.size.0).into_iter().map(Cow::from).collect();
    match (state.view, &state.page) {
        (View::Puzzle, Some(page)) => wrapped(&page.render(1).join("\n")),
        (View::Puzzle, None) => wrapped("The puzzle is not saved here; `read` fetches it."),
        (View::Frames, _) => state.player.lines.iter().map(Cow::from).collect(),
        _ => everything(state, state.size.0),
    }
}

fn everything(state: &State, width: usize) -> Vec<Cow<'_, str>> {
    let mut lines = summary(state, width).into_iter().map(Cow::from).collect_vec();
    for (heading, printed) in blocks(&state.results) {
        lines.extend(["".into(), heading.into()].into_iter().chain(printed.iter().map(Cow::from)));
    }
    for warning in &state.results.compiled.warnings {
        lines.extend(
            wrap(&format!("\n{}", compilers(warning).trim_end()), width).into_iter().map(Cow::from),
        );
    }
    lines
}

fn heading(State { selection, options, results, .. }: &State) -> String {
    let part = options.part.map(|part| format!(", only part {part}"));
    let example = options.example.map(|number| format!(", only example {number}"));
    let only = String::from_iter(part.into_iter().chain(example));
    let title =
        paint(&BOLD, format!("{} ({}){only}", selection.date, selection.packages.join(", ")));
    let Some(work) = &results.work else { return format!("{title}: waiting for a save") };
    let running = work.key.and_then(|key| results.shown.get(&key));
    let doing = running.map_or("building".to_owned(), |shown| format!("running {}", shown.label));
    match work.start.elapsed().as_secs() {
        0 => format!("{title}: {doing}…"),
        seconds => format!("{title}: {doing}, for {seconds} s…"),
    }
}

/// What has to do with sending, in every view. If it is too long, its end is what matters.
fn footer(state: &State) -> Vec<String> {
    let lockout = state.lockout.map(|left| match &state.queued {
        Some(case) => format!(
            "Sending {} as part {} in {}. Esc cancels that.",
            dialog::answer(case),
            case.part,
            spell(left)
        ),
        None => {
            format!("The site takes no answer for {}. `s` and `y` queue one for then.", spell(left))
        }
    });
    let said = state.verdict.lines().map(|line| paint(&BOLD, line));
    let said = said.chain(lockout.map(|line| paint(&DOUBTFUL, line)));
    let text = said.chain(state.dialog.iter().flat_map(|dialog| dialog.lines.clone())).join("\n");
    let lines = wrap(&text, state.size.0);
    lines[lines.len().saturating_sub(state.size.1.saturating_sub(3))..].to_vec()
}

/// The errors, the answers and what is wrong with them. The table's rows are not wrapped, so that a
/// narrow pane still shows the answers.
fn summary(State { results, messages, .. }: &State, width: usize) -> Vec<String> {
    let rows = results.rows.iter().filter(|row| row.record.status != Status::NoExample);
    let problems = rows::problems(rows).into_iter().map(|problem| problem.text);
    let warnings = results.compiled.warnings.len() as u64;
    let warnings = (warnings > 0).then(|| paint(&DOUBTFUL, count(warnings, "compiler warning")));
    let notes = results.notes.iter().chain(messages).map(|note| printable(note.trim_end()));
    let notes = problems.chain(notes).chain(warnings).join("\n");
    let tests = results
        .failed_tests
        .iter()
        .map(|tests| format!("{}\n{tests}", paint(&BAD, "A unit test fails:")));
    let sections = [
        wrap(compilers(&results.compiled.errors).trim_end(), width),
        wrap(&table(&results.rows), usize::MAX),
        wrap(&notes, width),
        wrap(&String::from_iter(tests), width),
    ];
    sections.into_iter().filter(|lines| !lines.is_empty()).collect_vec().join(&String::new())
}

fn table(rows: &[Row]) -> String {
    let is_alone = rows.iter().map(Row::solver_label).all_equal();
    let cells = |row: &Row| {
        let input = row.input_label() + if row.is_guess() { " (guessed)" } else { "" };
        let time = row.record.solve_ns.zip(row.record.parse_ns);
        let time = time.map(|(solve, parse)| Nanos((solve + parse) as f64).to_string());
        [
            row.record.part.into(),
            if is_alone { String::new() } else { row.solver_label() }.into(),
            input.into(),
            row.answer().into(),
            time.unwrap_or_default().into(),
            status(row, rows),
        ]
    };
    let lines = rows.iter().sorted_by_key(|row| row.record.part).map(cells);
    let table = Table::new(&["Part", "Solver", "Input", "Answer", ">Time", "Status"], lines);
    if rows.is_empty() { String::new() } else { table.to_string() }
}

fn status(row: &Row, all: &[Row]) -> Cell {
    let fails_a_guess = all.iter().any(|other| {
        other.is_guess() && other.record.part == row.record.part && other.record.status.is_failure()
    });
    let label = Cell::from(row.status_label());
    match (row.input, row.record.status) {
        (Kind::Personal, Status::Wrong) => Cell::from("ruled out").paint(BAD),
        (_, Status::Ok) if row.checked => label.paint(GOOD),
        (Kind::Personal, Status::Ok) if fails_a_guess => {
            Cell::from("unchecked, and a guess fails").paint(DOUBTFUL)
        }
        (_, status) if status.is_failure() => label.paint(BAD),
        _ => label,
    }
}

fn blocks(results: &Results) -> Vec<Block<'_>> {
    let mut printed: Vec<(Vec<&str>, &[String])> = Vec::new();
    for key in results.keys() {
        let shown = &results.shown[&key];
        let lines = &shown.output.lines[..];
        match printed.iter_mut().find(|(_, other)| *other == lines) {
            Some((labels, _)) => labels.push(&shown.label),
            None => printed.push((vec![&shown.label], lines)),
        }
    }
    // One picture may fit where several would not.
    let drawn = results.films().pop().map(|key| {
        let Shown { label, last_frame, .. } = &results.shown[&key];
        (format!("The last frame of {label}; f plays them:"), &last_frame[..])
    });
    let printed = printed
        .into_iter()
        .map(|(labels, lines)| (format!("Printed by {}:", labels.join(", and by ")), lines));
    let shown = printed.chain(drawn).map(|(heading, lines)| (paint(&SILVER, heading), lines));
    shown.filter(|(_, lines)| !lines.is_empty()).collect()
}

/// The compiler's text, with its colours only if they are wanted.
fn compilers(text: &str) -> String {
    if aoc_output::has_colour() { text.into() } else { strip_ansi_codes(text).into() }
}

/// The summary's `lines` and then `blocks`, in `height` lines. All that is cut is counted.
fn fit(mut lines: Vec<String>, blocks: &[Block], height: usize) -> Vec<String> {
    let more = |number: usize| paint(&QUIET, format!("… {} …", count(number as u64, "more line")));
    // Each block takes a blank line and a heading.
    let room = height.saturating_sub(lines.len() + 2 * blocks.len());
    let lengths = blocks.iter().map(|(_, lines)| lines.len()).collect_vec();
    for ((heading, whole), share) in blocks.iter().zip(shares(&lengths, room)) {
        lines.extend([String::new(), heading.clone()]);
        if whole.len() <= share {
            lines.extend_from_slice(whole);
        } else {
            let kept = share.saturating_sub(1);
            lines.extend_from_slice(&whole[..kept / 2]);
            lines.push(more(whole.len() - kept));
            lines.extend_from_slice(&whole[whole.len() - kept.div_ceil(2)..]);
        }
    }
    // The answers and the first error matter most, so it is the end that goes.
    if lines.len() > height {
        let cut = lines.drain(height.saturating_sub(1)..).count();
        lines.push(more(cut));
    }
    lines
}

/// Divides `room`. From the shortest on, each is whole if that leaves the others a glimpse, since
/// half a grid is of little use. Those that remain share evenly.
fn shares(lengths: &[usize], mut room: usize) -> Vec<usize> {
    let mut shares = vec![0; lengths.len()];
    for (done, index) in (0..lengths.len()).sorted_by_key(|&index| lengths[index]).enumerate() {
        let (length, waiting) = (lengths[index], lengths.len() - done);
        let is_whole = length + 3 * (waiting - 1) <= room;
        shares[index] = if is_whole { length } else { length.min(room / waiting) };
        room -= shares[index];
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(outputs: &[(&str, usize)], note: &str, height: usize) -> String {
        let lines = |&(run, count): &(&str, usize)| {
            (1..=count).map(|it| format!("{run}{it}")).collect_vec()
        };
        let printed = outputs.iter().map(lines).collect_vec();
        let blocks =
            outputs.iter().zip(&printed).map(|((run, _), lines)| (format!("{run}:"), &lines[..]));
        let lines = fit(wrap(note, 30), &blocks.collect_vec(), height);
        assert!(lines.len() <= height.max(2), "{lines:?}");
        strip_ansi_codes(&lines.join("|")).into_owned()
    }

    #[test]
    fn a_short_output_is_whole_and_a_long_one_takes_the_rest_and_marks_its_cut() {
        assert_eq!(
            screen(&[("a", 100), ("b", 2)], "note", 12),
            "note||a:|a1|a2|… 96 more lines …|a99|a100||b:|b1|b2"
        );
        assert!(screen(&[("a", 15), ("b", 140)], "note", 23).contains("a8|a9"));
    }

    #[test]
    fn whatever_does_not_fit_is_counted() {
        let many = [("a", 1), ("b", 1), ("c", 1)];
        assert!(screen(&many, "note", 6).ends_with("more lines …"));
        assert_eq!(screen(&[], &"line\n".repeat(9), 3), "line|line|… 7 more lines …");
        for height in 3..30 {
            assert!(screen(&many, &"word ".repeat(200), height).contains(" more line"));
        }
    }
}
