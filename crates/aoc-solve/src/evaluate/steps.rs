//! Which solver runs on which input, and in what order.

use std::sync::Arc;

use aoc_records::{Entry, Record, Status};
use itertools::Itertools;

use super::rows::{self, Row, Run};
use super::{Care, Plan};
use crate::build::Built;
use crate::inputs::{self, Choice, Input, Kind, NoInput};
use crate::system::files;
use crate::workspace::Workspace;

/// One solver on one input.
#[derive(Clone)]
pub struct Step {
    pub solver: Entry,
    /// Not yet judged. Its run has no records until the step is taken.
    pub row: Row,
    /// Whether it is of a part that nobody asked for. It runs only to see whether it reads a
    /// parameter of an example that the other part has left unread, and gives no row.
    pub is_extra: bool,
}

/// The steps of one date's `crates`. Those of the first come first, so that no rival delays them.
pub fn of_date(workspace: &Workspace, crates: &[Built], plan: Plan) -> Vec<Step> {
    let mut steps = Vec::new();
    for built in crates {
        let find = |choice| {
            let (kind, inputs) = inputs::find(workspace, &built.solution, choice);
            let prepare = |input: Input| Arc::new(input.with_params(plan.params, kind));
            (kind, inputs.map(|inputs| inputs.into_iter().map(prepare).collect_vec()))
        };
        let is_examples = matches!(plan.input, Choice::Examples | Choice::Example(..));
        let examples = (plan.care != Care::Plain && !is_examples).then(|| find(Choice::Examples));
        let chosen = find(plan.input);

        // The part that the player is working on need not wait for one that the site has accepted.
        let is_accepted = |part: &u8| {
            let known = chosen.1.iter().flatten().flat_map(|input| &input.known);
            let mut accepted = known.map(|known| &known[usize::from(*part) - 1].accepted);
            plan.care != Care::Plain && chosen.0 == Kind::Personal && accepted.any(Option::is_some)
        };
        let is_wanted = |&part: &u8| {
            plan.part.is_none_or(|wanted| wanted == part)
                && match plan.care {
                    Care::Plain => !solvers(built, part, plan.solver).is_empty(),
                    _ => crates.iter().any(|built| !solvers(built, part, plan.solver).is_empty()),
                }
        };
        for part in (1..=2).sorted_by_key(|part| (!is_wanted(part), is_accepted(part))) {
            let is_extra = !is_wanted(&part);
            let named = Some(solvers(built, part, plan.solver)).filter(|all| !all.is_empty());
            let solvers = named.unwrap_or_else(|| solvers(built, part, "default"));
            for ((kind, inputs), solver) in
                examples.iter().chain([&chosen]).cartesian_product(solvers)
            {
                for mut row in rows(built, &solver, *kind, inputs, plan.input) {
                    row.shares_date = crates.len() > 1;
                    steps.push(Step { solver: solver.clone(), row, is_extra });
                }
            }
        }
    }
    steps
}

/// Those that `name` stands for. An unwritten one stands in where a part has none at all.
fn solvers(Built { solution, binary }: &Built, part: u8, name: &str) -> Vec<Entry> {
    let chosen = binary.iter().flat_map(|binary| {
        let indices = binary.listing.select(Some(part), name).into_iter();
        indices.map(|index| binary.listing.solvers[index].clone())
    });
    let mut chosen = chosen.collect_vec();
    let is_general = aoc_records::is_all(name) || name.eq_ignore_ascii_case("default");
    if chosen.is_empty() && solution.date.parts().contains(&part) && (is_general || binary.is_err())
    {
        chosen.push(Entry { part, name: "default".to_owned(), ..Entry::default() });
    }
    chosen
}

/// A row for each input that `solver` runs on, or else one that says why there is none.
fn rows(
    Built { solution, binary }: &Built,
    solver: &Entry,
    kind: Kind,
    inputs: &Result<Vec<Arc<Input>>, NoInput>,
    choice: Choice,
) -> Vec<Row> {
    let (date, part) = (solution.date, solver.part);
    let mut record = Record::unsolved(date.year(), date.day(), part, &solver.name);
    record.package.clone_from(&solution.package);
    let (solution, run) = (solution.clone(), None);
    let mut row = Row { record, input: kind, checked: false, solution, shares_date: false, run };

    let own = inputs.iter().flatten().filter(|input| input.parts.contains(&part)).collect_vec();
    // What is amiss with the examples is worth hearing of before a solver is written. One that is
    // unwritten also runs if it can, for what it and its generator print.
    let wants_input = solver.written || kind == Kind::Example;
    match (binary, inputs) {
        (Err(why), _) => row.record.fail(Status::BuildFailed, why),
        (_, Err((status, why))) if wants_input => row.record.fail(*status, why),
        _ if own.is_empty() && wants_input => {
            let why = match choice {
                Choice::Example(number, _) => {
                    format!(
                        "example {number} has no answer for part {part}; `--part {part}` runs it"
                    )
                }
                _ => format!(
                    "no example of part {part} in {}",
                    files::shown(&row.solution.examples_path())
                ),
            };
            row.record.fail(Status::NoExample, why);
        }
        (Ok(binary), _)
            if !own.is_empty() && binary.listing.solvers.iter().any(|it| it.part == part) =>
        {
            let run = |input: &Arc<Input>| Run {
                key: 0,
                binary: binary.clone(),
                input: input.clone(),
                records: Vec::new(),
            };
            return own
                .into_iter()
                .map(|input| Row { run: Some(run(input)), ..row.clone() })
                .collect();
        }
        _ => {}
    }
    vec![row]
}

impl Step {
    /// Whether to take it, after the steps that are `done` and that have given these `rows`.
    pub fn is_due(&self, done: &[Step], rows: &[Row], care: Care) -> bool {
        let Row { input, solution, record, .. } = &self.row;
        if self.is_extra {
            return self.bears_on(3 - record.part, done);
        }
        // A guess that fails is no reason to keep the real answer back.
        let confirmed = rows.iter().filter(|row| {
            (row.input, &row.solution, row.record.part) == (Kind::Example, solution, record.part)
                && !row.is_guess()
                && row.record.status != Status::BuildFailed
        });
        care != Care::ExamplesFirst
            || *input == Kind::Example
            || rows::failures(confirmed).is_none()
    }

    /// Whether taking it may change what is thought of `part`.
    pub fn bears_on(&self, part: u8, done: &[Step]) -> bool {
        if self.solver.part == part {
            return !self.is_extra;
        }
        let example = self.row.example().filter(|_| self.row.input == Kind::Example);
        let siblings =
            done.iter().filter(|step| step.shares_input(self)).map(|step| &step.row.record);
        let siblings = siblings.collect_vec();
        example.is_some_and(|it| {
            it.is_for(part) && !siblings.is_empty() && it.has_unread_param(&siblings)
        })
    }

    pub fn shares_input(&self, other: &Self) -> bool {
        let runs = self.row.run.as_ref().zip(other.row.run.as_ref());
        runs.is_some_and(|(ours, theirs)| Arc::ptr_eq(&ours.input, &theirs.input))
    }

    /// Such as `part 1 on example 2`.
    pub fn label(&self) -> String {
        let Self { solver: Entry { part, pair, .. }, row, .. } = self;
        let part = if *pair { "both parts".to_owned() } else { format!("part {part}") };
        let input = match (row.example(), row.input) {
            (Some(example), _) => format!("example {}", example.number),
            (_, Kind::Personal) => "your input".to_owned(),
            _ => "the sample".to_owned(),
        };
        format!("{part} {} on {input}", row.solver_label()).replace(" default ", " ")
    }
}
