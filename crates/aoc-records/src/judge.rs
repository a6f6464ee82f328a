//! Judges an answer by what is known of the right one. Every check of an answer comes here.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// What is known of one part's answer for one input. The file of verdicts stores it in this form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Known {
    /// The right answer.
    pub accepted: Option<String>,
    /// The answers that the site refused.
    pub wrong: Vec<Refused>,
}

/// An answer that the site refused.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refused {
    /// As it was sent.
    pub answer: String,
    /// Which way it missed, if the site said.
    pub hint: Option<Hint>,
}

/// Which way a number missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    /// The right answer is lower.
    TooHigh,
    /// The right answer is higher.
    TooLow,
}

/// What [`Known::judge`] makes of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It is the right answer.
    Right,
    /// It cannot be right, for this reason.
    Wrong(String),
    /// Nothing speaks against it.
    Possible,
}

impl Known {
    /// Adds what `other` knows of the same input.
    pub fn merge(&mut self, mut other: Self) {
        self.accepted = self.accepted.take().or(other.accepted);
        other.wrong.retain(|new| self.wrong.iter().all(|old| old.answer != new.answer));
        self.wrong.extend(other.wrong);
    }

    /// Judges `answer`, which is a line or a drawing.
    pub fn judge(&self, answer: &str) -> Judgement {
        match &self.accepted {
            Some(accepted) if is_same(answer, accepted) => Judgement::Right,
            Some(accepted) => Judgement::Wrong(difference(&excerpt(accepted), &excerpt(answer))),
            None => (self.wrong.iter().find_map(|refused| refused.rules_out(answer.trim())))
                .map_or(Judgement::Possible, Judgement::Wrong),
        }
    }
}

impl Refused {
    fn rules_out(&self, answer: &str) -> Option<String> {
        let order = Number::read(answer).zip(Number::read(&self.answer)).map(|(a, b)| a.order(&b));
        // The site gives a hint only where the right answer is a number.
        let needs_a_number = self.hint.is_some() && is_number(&self.answer) && !is_number(answer);
        let said = match self.hint {
            Some(Hint::TooHigh) if needs_a_number || order.is_some_and(Ordering::is_ge) => {
                "too high"
            }
            Some(Hint::TooLow) if needs_a_number || order.is_some_and(Ordering::is_le) => "too low",
            _ if answer == self.answer => "wrong",
            _ => return None,
        };
        let so = if needs_a_number { ", so the answer is a number in plain digits" } else { "" };
        let [answer, refused] = [answer, &self.answer].map(excerpt);
        Some(format!("{answer} cannot be right: the site said that {refused} is {said}{so}"))
    }
}

/// A whole number of any length.
struct Number<'a> {
    is_negative: bool,
    /// Without leading zeros.
    digits: &'a str,
}

impl<'a> Number<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let all = text.strip_prefix('-').unwrap_or(text);
        let digits = all.trim_start_matches('0');
        let is_negative = text.starts_with('-') && !digits.is_empty();
        (!all.is_empty() && all.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some(Self { is_negative, digits })
    }

    fn order(&self, other: &Self) -> Ordering {
        let size = (self.digits.len(), self.digits).cmp(&(other.digits.len(), other.digits));
        let sign = other.is_negative.cmp(&self.is_negative);
        sign.then(if self.is_negative { size.reverse() } else { size })
    }
}

/// Whether an answer is digits alone, or digits after a minus sign.
pub fn is_number(answer: &str) -> bool {
    Number::read(answer).is_some()
}

/// Whether an answer has several lines.
pub fn is_drawing(answer: &str) -> bool {
    answer.trim().contains('\n')
}

/// Editors trim the ends of a drawing's lines.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.trim().lines().map(str::trim_end).eq(b.trim().lines().map(str::trim_end))
}

fn difference(expected: &str, found: &str) -> String {
    if is_drawing(expected) || is_drawing(found) {
        format!("expected\n{}\nfound\n{}", expected.trim_matches('\n'), found.trim_matches('\n'))
    } else {
        format!("expected {expected}, found {found}")
    }
}

/// As much of an answer as anyone would read, which is enough for drawn letters.
pub fn excerpt(answer: &str) -> String {
    let most = if is_drawing(answer) { 2000 } else { 200 };
    match answer.char_indices().nth(most) {
        Some((end, _)) => format!("{}… ({} bytes)", &answer[..end], answer.len()),
        None => answer.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(wrong: &[(&str, Option<Hint>)]) -> Known {
        let refused = |&(answer, hint): &(&str, _)| Refused { answer: answer.into(), hint };
        Known { accepted: None, wrong: wrong.iter().map(refused).collect() }
    }

    #[test]
    fn bounds_compare_as_numbers_and_admit_nothing_else() {
        let known =
            after(&[("-20", Some(Hint::TooLow)), ("100", Some(Hint::TooHigh)), ("50", None)]);
        let long = "9".repeat(50);
        for answer in ["-100", "-20", "50", "100", "0101", &long, "+60", "1,234", "Some(6)", "-"] {
            assert!(matches!(known.judge(answer), Judgement::Wrong(_)), "{answer}");
        }
        for answer in ["-19", "-3", "-0", "0", "99", "099"] {
            assert_eq!(known.judge(answer), Judgement::Possible, "{answer}");
        }
    }

    #[test]
    fn a_wrong_answer_is_shown_with_the_right_one_and_a_drawing_on_lines_of_its_own() {
        let known = Known { accepted: Some("7".into()), wrong: Vec::new() };
        assert_eq!(known.judge("8"), Judgement::Wrong("expected 7, found 8".into()));
        assert_eq!(known.judge("#\n#"), Judgement::Wrong("expected\n7\nfound\n#\n#".into()));
    }

    #[test]
    fn a_refusal_without_a_bound_rules_out_only_itself() {
        let known = after(&[("50", None), ("1,2", Some(Hint::TooLow))]);
        assert_eq!(
            ["ABC", "1,3", "49"].map(|it| known.judge(it)),
            [const { Judgement::Possible }; 3]
        );
        let why = "1,2 cannot be right: the site said that 1,2 is wrong";
        assert_eq!(known.judge("1,2"), Judgement::Wrong(why.to_owned()));
    }
}
