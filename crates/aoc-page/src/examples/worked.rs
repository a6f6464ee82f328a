//! Finds examples that the text works through.
//!
//! It reads as a player would, keeping in mind which input is being talked about. That changes when
//! a block is brought in as an example, or a sentence points back to an earlier one. The last
//! stressed value before the question is the answer for the input in mind at that point.
//! Where none is stressed, it is the value with which the text concludes.

use std::collections::HashSet;

use super::answer::Answer;
use super::form::Form;
use super::input::{self, Input};
use super::prose::{Paragraph, Prose, Sentence, Value, is_number, words};

/// Words that bring in an example.
const BRINGS_IN: &[&str] = &[
    "example",
    "suppose",
    "consider",
    "given",
    "might look",
    "imagine",
    "here is a ",
    "here's a ",
];
/// Words that bring in a whole input, and seldom a picture of one rule.
const BRINGS_IN_INPUT: &[&str] = &["suppose you", "consider the following", "larger example"];
/// Words that show a block to be made from an input that came before.
const DERIVES: &[&str] = &[
    "above",
    "after",
    "again",
    "become",
    "before",
    "in this example",
    "produce",
    "result",
    "same",
    "the example",
    "the first example",
    "the original",
    "the second example",
    "the third example",
    "the steps",
    "would",
];
/// Words with which part 2 takes up the example of part 1 without naming it.
const TAKES_UP: &[&str] = &["above", "same", "earlier"];
/// Words with which part 2 goes back to it from an example of its own.
const GOES_BACK: &[&str] = &["as above", "as before", "from above", "from before", "from part"];

/// No real part has this many inputs. Each block is compared with them all.
const MOST_INPUTS: usize = 32;

/// Inputs and answers, best first. `earlier` is `None` in part 1, and its [`inputs`] in part 2.
pub fn find<'a>(
    paragraphs: &'a [Paragraph],
    question: &Sentence,
    earlier: Option<Vec<Input>>,
    form: Option<&'a Form>,
) -> Vec<(String, &'a str)> {
    let Reader { inputs, mut answers, conclusion, .. } = Reader::read(paragraphs, earlier, form);
    if let (true, Some((input, sentence, paragraph))) = (answers.is_empty(), conclusion) {
        let answer = Answer::unstressed(sentence, paragraph, question, &inputs[input].text);
        answers.extend(answer.map(|answer| (Some(input), answer)));
    }
    let Some(&(Some(_), last)) = answers.last() else { return Vec::new() };
    if !last.fits(question) {
        return Vec::new();
    }
    // An earlier input's last value may be only a step, unless it is worded like the answer.
    let lasts = answers.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last).rev();
    let lasts = lasts.take(MOST_INPUTS).enumerate().filter(|(rank, (_, answer))| {
        *rank == 0 || answer.is_worded_like(&last) && answer.fits(question)
    });
    lasts
        .filter_map(|(_, (input, answer))| {
            Some((inputs[(*input)?].text.clone(), &*answer.value.text))
        })
        .collect()
}

/// The inputs that part 1 brings in.
pub fn inputs(part1: &Prose, form: Option<&Form>) -> Vec<Input> {
    Reader::read(&part1.paragraphs, None, form).inputs
}

#[derive(Default)]
struct Reader<'a> {
    form: Option<&'a Form>,
    inputs: Vec<Input>,
    /// How many of `inputs` came from part 1, if this is part 2.
    inherited: Option<usize>,
    /// The input being talked about.
    current: Option<usize>,
    /// The latest input to be given an answer, or else the first.
    main: Option<usize>,
    /// Whether that was first given within a sentence, not as a block.
    is_inline: bool,
    /// The latest block, input or not.
    last_block: Option<&'a str>,
    answers: Vec<(Option<usize>, Answer<'a>)>,
    /// The latest sentence to show a number or a word, if it may sum up an input, and that input.
    conclusion: Option<(usize, &'a Sentence, &'a Paragraph)>,
}

impl<'a> Reader<'a> {
    fn read(
        paragraphs: &'a [Paragraph],
        earlier: Option<Vec<Input>>,
        form: Option<&'a Form>,
    ) -> Self {
        let inherited = earlier.as_ref().map(Vec::len);
        let inputs = earlier.unwrap_or_default();
        let main = inputs.iter().position(|input| input.is_main);
        let mut reader = Self { form, inputs, inherited, main, ..Self::default() };

        let mut previous = None;
        for paragraph in paragraphs.iter().filter(|it| !it.sentences.is_empty()) {
            // A text that goes on has not concluded, unless that was said to be of the example.
            reader.conclusion.take_if(|(_, sentence, _)| !sentence.says(&["example"]));
            let names_input =
                previous.into_iter().chain([paragraph]).any(|it| it.says(&["puzzle input"]));
            for (index, sentence) in paragraph.sentences.iter().enumerate() {
                let is_last = index + 1 == paragraph.sentences.len();
                let block = paragraph.block.as_deref().filter(|_| is_last);
                let is_new = block.is_some_and(|block| {
                    reader.meet_block(block, sentence, names_input, paragraph.is_item)
                });
                if !is_new {
                    reader.follow(sentence);
                }
                if let Some(answer) = Answer::stressed(sentence, paragraph) {
                    reader.note(answer);
                }
                if sentence.plain_values().next().is_some() {
                    // An item or a caption is a step, unless it has an input of its own.
                    let is_step = (paragraph.is_item || block.is_some()) && !is_new;
                    let input = reader.current.filter(|_| !is_step);
                    reader.conclusion = input.map(|input| (input, sentence, paragraph));
                }
            }
            previous = Some(paragraph);
            reader.last_block = paragraph.block.as_deref().or(reader.last_block);
        }
        for (index, input) in reader.inputs.iter_mut().enumerate() {
            input.is_main = reader.main == Some(index);
        }
        reader
    }

    /// Decides from a block's looks and the sentence that leads to it whether it is an input.
    fn meet_block(
        &mut self,
        block: &str,
        lead: &Sentence,
        names_input: bool,
        is_item: bool,
    ) -> bool {
        let is_first = self.inputs.is_empty();
        let state = input::first_state(block).filter(|_| is_first || self.form.is_some());
        let block = state.unwrap_or(block);
        let text = self.form.map_or_else(|| Some(block.to_owned()), |form| form.fit(block));
        if let Some(known) = self.inputs.iter().position(|it| Some(&it.text) == text.as_ref()) {
            self.current = Some(known);
            return true;
        }
        let is_derived = lead.says(DERIVES) && !(is_first && names_input);
        // As in "This map has 7 lakes:", where the answer comes before its input.
        let is_presented = lead.opens_with("this") && lead.values.iter().any(|it| it.is_stressed);
        // One like the real input needs no words, if it comes first, is listed or opens a run.
        let is_like_real = self.form.zip(text.as_ref()).is_some_and(|(form, it)| form.is_like(it));
        let is_evident = is_like_real && (is_first || is_item || state.is_some());
        if !(lead.says(BRINGS_IN) || is_presented || is_evident) || is_derived {
            return false;
        }
        let is_sure = names_input || lead.says(BRINGS_IN_INPUT);
        let is_copy =
            !is_sure && self.last_block.is_some_and(|it| input::is_marked_copy(block, it));
        let Some(text) = text else { return false };
        if is_copy || input::is_run(block) {
            self.current = self.main;
            return false;
        }
        let input = Input::new(text, is_sure);
        let is_like_main = |main: usize| input.alphabet.is_like(self.inputs[main].alphabet);
        if self.main.is_some_and(|main| is_like_main(main) || is_like_real) {
            self.add(input);
            return true;
        }
        let sets_format = match self.inherited {
            Some(_) => is_first && (input.is_sure || is_like_real),
            None => is_first || input.is_sure && !self.inputs.iter().any(|it| it.is_sure),
        };
        if sets_format {
            // So any blocks before it were pictures.
            self.inputs.clear();
            self.answers.clear();
            self.conclusion = None;
            self.add(input);
            (self.main, self.is_inline) = (self.current, false);
        } else {
            // A picture of one rule. What follows it is about the main example again.
            self.current = self.main;
        }
        sets_format
    }

    /// Follows a sentence to the example that it points back to, or that it holds itself.
    fn follow(&mut self, sentence: &'a Sentence) {
        if let Some(input) = self.held_by(sentence) {
            self.current = self.inputs.iter().position(|it| it.text == input);
            if self.current.is_none() {
                self.add(Input::new(input, false));
            }
            self.main = self.main.or(self.current);
        } else if let Some(named) = self.named(sentence) {
            self.current = Some(named);
        } else if self.inherited.is_some() {
            // "This one is like that from before" is still about this one.
            let goes_back = sentence.says(GOES_BACK) && !sentence.opens_with("this");
            let takes_up = sentence.is_on_example() || sentence.says(TAKES_UP);
            if self.current.is_none() && takes_up || goes_back {
                self.current = self.inputs.iter().position(|input| input.is_main);
            }
        } else if let [value] = &sentence.values[..]
            && sentence.says(&["suppose"])
            && value.text.len() > 4
            && self.form.is_none()
        {
            if self.inputs.is_empty() {
                self.add(Input::new(value.text.clone(), false));
                (self.main, self.is_inline) = (self.current, true);
            } else if self.is_inline {
                // The input comes in pieces.
                (self.current, self.main) = (None, None);
            }
        }
    }

    /// The input that a sentence brings in as its first value, where the real one is a single line.
    fn held_by(&self, sentence: &Sentence) -> Option<String> {
        let form = self.form.filter(|form| !form.has_lines)?;
        let (value, others) = sentence.values.split_first()?;
        // Among several numbers any may be the input, and what is taken apart shows only a rule.
        let pieces = HashSet::<_>::from_iter(words(&value.text));
        let is_unclear = |other: &Value| is_number(&value.text) || pieces.contains(&*other.text);
        let is_clear = value.is_whole && !value.is_stressed && !others.iter().any(is_unclear);
        let is_brought_in = sentence.says(&["example", "suppose", "consider "]);
        form.fit(&value.text).filter(|it| is_clear && is_brought_in && form.is_like(it))
    }

    /// The input meant by "the first example", "the larger example" and the like.
    fn named(&self, sentence: &Sentence) -> Option<usize> {
        let words = sentence.words();
        let at = words.iter().rposition(|&word| word == "example")?;
        // Part 2 counts its own inputs once it has several, unless it says that it goes back.
        let own = self.inherited.filter(|&start| self.inputs.len() > start + 1);
        let own = own.filter(|_| !sentence.says(GOES_BACK)).unwrap_or(0);
        let mut inputs = own..self.inputs.len();
        let size = |&index: &usize| self.inputs[index].text.len();
        match words[..at] {
            [.., "this" | "a" | "an", _] => None,
            [.., "first" | "original"] => inputs.next(),
            [.., "second"] => inputs.nth(1),
            [.., "third"] => inputs.nth(2),
            [.., "last" | "final"] => inputs.next_back(),
            [.., "large" | "larger" | "largest"] => inputs.max_by_key(size),
            [.., "small" | "smaller" | "smallest"] => inputs.min_by_key(size),
            _ => None,
        }
    }

    fn add(&mut self, input: Input) {
        let has_room = self.inputs.len() < MOST_INPUTS;
        self.current = has_room.then_some(self.inputs.len());
        self.inputs.extend(has_room.then_some(input));
    }

    fn note(&mut self, answer: Answer<'a>) {
        self.main = self.current.or(self.main);
        self.answers.push((self.current, answer));
    }
}
