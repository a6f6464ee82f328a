//! Edits a day's file of examples, and keeps all that the player wrote there.

use anyhow::{Context, Result};
use aoc_harness::examples::Example;
use aoc_page::Example as Found;
use itertools::Itertools;
use toml_edit::{DocumentMut, Item, Table, Value, value};

use aoc_solve::{Kind, Row, Solution, files};

use super::template;

/// Whether nobody has touched the day's examples since `new` made it.
pub fn is_untouched(day: &Solution) -> bool {
    read(day).is_ok_and(|text| text == template::EXAMPLES)
}

/// Adds those examples of `part` that were `found` and that the day lacks, and shows them.
pub fn add(day: &Solution, found: Vec<Found>, part: u8) -> Result<()> {
    let shown = files::shown(&day.examples_path());
    if found.is_empty() {
        aoc_output::print(format_args!(
            "No example of part {part} was found; add yours to {shown}."
        ))?;
    }
    for found in found {
        let examples = day.examples()?;
        let is_same =
            |it: &&Example| it.input.trim_ascii_end() == found.input.trim_end().as_bytes();
        if examples.iter().filter(is_same).any(|example| example.is_for(part)) {
            continue;
        }
        // Parameters that the player has worked out hold for the other part too.
        let tuned = examples.iter().filter(is_same).find(|it| !it.params.is_empty());
        let text = with_example(&read(day)?, &found, part, tuned.map(|it| it.number));
        write(day, &text.with_context(|| format!("cannot add an example to {shown}"))?)?;
        aoc_output::print(format_args!(
            "Guessed an example, now in {shown}. Part {part} should give {} for:\n{}\n",
            found.answer,
            glimpse(&found.input)
        ))?;
    }
    Ok(())
}

/// A solver that gave the `accepted` answer to `part` has settled the guessed examples: those that
/// it passed are right, and those that it failed are not.
pub fn settle(rows: &[Row], part: u8, accepted: &str) -> Result<()> {
    let of_part = rows.iter().filter(|row| row.record.part == part);
    let (examples, others): (Vec<_>, Vec<_>) = of_part.partition(|row| row.input == Kind::Example);
    for row @ Row { solution, record, .. } in examples {
        let is_proof = |other: &&Row| {
            (&other.solution, &other.record.solver) == (solution, &record.solver)
                && other.record.plain_answer() == Some(accepted)
        };
        let Some(ran) = row.example().filter(|_| others.iter().any(is_proof)) else { continue };
        // The file may have been edited since, also by an earlier turn of this loop.
        let is_same = |now: &Example| {
            now.input == ran.input && now.answers.answer(part) == ran.answers.answer(part)
        };
        let guess = solution.examples()?.into_iter().find(|now| now.guessed && is_same(now));
        let Some(guess) = guess else { continue };
        let mut document = read(solution)?.parse()?;
        if record.status.is_failure() {
            let comment = set_aside(&mut document, &guess, part)?;
            write(solution, &format!("{}\n\n{comment}\n", document.to_string().trim_end()))?;
            aoc_output::print(format_args!(
                "The accepted solver fails the guess at {}, so that is now a comment.",
                guess.place
            ))?;
        } else if row.checked && !guess.is_for(part + 1) {
            confirm(table(&mut document, guess.number)?);
            write(solution, &document.to_string())?;
        }
    }
    Ok(())
}

/// Takes the mark off a guess. A comment goes with its key, so a key that has one stays.
fn confirm(guess: &mut Table) {
    let comments = |table: &Table| table.to_string().matches('#').count();
    let mut without = guess.clone();
    without.remove("guessed");
    if comments(&without) == comments(guess) {
        *guess = without;
    } else if let Some(flag) = guess["guessed"].as_value_mut() {
        let decor = flag.decor().clone();
        *flag = false.into();
        *flag.decor_mut() = decor;
    }
}

/// Takes out what `guess` says of `part`, and gives it as a comment, which the player can bring back.
fn set_aside(document: &mut DocumentMut, guess: &Example, part: u8) -> Result<String> {
    let table = table(document, guess.number)?;
    let mut alone = DocumentMut::new();
    alone["example"] = Item::ArrayOfTables([table.clone()].into_iter().collect());
    if guess.is_for(3 - part) {
        table.remove(&format!("part{part}"));
        // What is left of it was settled with part 1, or is settled with part 2.
        if part == 2 {
            table.remove("guessed");
        }
    } else if let Some(all) = document["example"].as_array_of_tables_mut() {
        all.remove(guess.number - 1);
    }
    let why =
        format!("A guess that the accepted solver of part {part} fails. It may lack `params`.");
    Ok(format!("{why}\n{}", alone.to_string().trim())
        .lines()
        .map(|line| format!("# {line}"))
        .join("\n"))
}

/// `text` with a further example, or with a further answer in the example numbered `within`.
fn with_example(text: &str, found: &Found, part: u8, within: Option<usize>) -> Result<String> {
    let number = found.answer.parse::<i64>().ok().filter(|it| it.to_string() == found.answer);
    let answer = number.map_or_else(|| Value::from(&found.answer), Value::from);
    let mut document: DocumentMut = text.parse()?;
    if let Some(table) = within.and_then(|number| table(&mut document, number).ok()) {
        table[&format!("part{part}")] = value(answer);
        table["guessed"] = value(true);
        return Ok(document.to_string());
    }

    let input = match &found.input {
        input if input.contains("'''") || input.ends_with('\'') => Value::from(input).to_string(),
        input => format!("'''\n{input}'''"),
    };
    let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
    let text =
        format!("{text}{gap}[[example]]\ninput = {input}\npart{part} = {answer}\nguessed = true\n");
    text.parse::<DocumentMut>()?;
    Ok(text)
}

fn table(document: &mut DocumentMut, number: usize) -> Result<&mut Table> {
    let all = document["example"].as_array_of_tables_mut();
    all.and_then(|all| all.get_mut(number - 1)).context("expected the guess under `[[example]]`")
}

fn read(day: &Solution) -> Result<String> {
    let path = day.examples_path();
    let bytes = if files::exists(&path) { files::read(&path)? } else { Vec::new() };
    if bytes.trim_ascii().is_empty() {
        return Ok("format = 1\n".to_owned());
    }
    aoc_common::text::decode(&bytes).with_context(|| files::shown(&path))
}

fn write(day: &Solution, text: &str) -> Result<()> {
    let path = day.examples_path();
    let has_crlf = files::read(&path).is_ok_and(|old| old.contains(&b'\r'));
    // The template's advice has served once there is a real example to go by.
    let text = text
        .strip_prefix(template::EXAMPLES)
        .map_or(text.to_owned(), |rest| format!("format = 1\n{rest}"));
    files::write(&path, if has_crlf { text.replace('\n', "\r\n") } else { text })
}

/// Enough of an input to recognise it by.
fn glimpse(input: &str) -> String {
    const SHOWN: usize = 5;
    let more = input.lines().count().saturating_sub(SHOWN);
    let lines =
        input.lines().take(SHOWN).map(|line| console::truncate_str(line, 72, "…").into_owned());
    let lines = lines.chain((more > 0).then(|| format!("(and {more} more)")));
    lines.map(|line| format!("    {line}")).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_input_and_answer_survive_being_written() {
        for (input, answer) in
            [("  a \n\n", "007"), ("\n'''\n", "-3"), ("\\n\t'", "a\"b"), ("1", &"9".repeat(30))]
        {
            let found = Found { input: input.to_owned(), answer: answer.to_owned() };
            let text = with_example("format = 1 # mine", &found, 2, None).unwrap();
            assert!(text.starts_with("format = 1 # mine\n"));
            let example = &text.parse::<DocumentMut>().unwrap()["example"][0];
            let written = example["part2"].as_integer().map(|number| number.to_string());
            assert_eq!(example["input"].as_str(), Some(input));
            assert_eq!(written.as_deref().or(example["part2"].as_str()), Some(answer));
        }
    }
}
