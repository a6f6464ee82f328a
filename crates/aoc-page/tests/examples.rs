//! The rules that find examples, each on an invented page.

use aoc_page::Puzzle;

const SMALL: &str = "You list the socks (your puzzle input). For example:\n> 1,2/3,4";
const LARGE: &str = "Here is a larger example:\n> 5,6/7,8/9,9";
const ASK: &str = "How many socks are there?";

#[test]
fn the_last_stressed_value_answers_the_block_that_is_brought_in() {
    let part = [
        "A sock looks like this:\n> _/|",
        SMALL,
        "After a wash, the example becomes:\n> 2,1/4,3",
        "Row `1` has [3], so the total is `3 + 7 = <em>10</em>`, marked [X].",
        "Wash them [9] times. How many socks are there?",
    ];
    assert_eq!(found(&[&part]), ["1,2/3,4 -> 10"]);
}

#[test]
fn an_input_keeps_its_spaces_and_loses_its_markup() {
    let part = [
        "For example:\n>   a&lt;<em>b</em>//\tc ",
        "It spells <em><code>abc</code></em>.",
        "Which word?",
    ];
    assert_eq!(found(&[&part]), ["  a<b//\tc  -> abc"]);
}

#[test]
fn an_earlier_example_is_kept_only_if_worded_like_the_last() {
    let with = |first| found(&[&[SMALL, first, LARGE, "Here, [44] socks remain.", ASK]]);
    assert_eq!(with("So [10] socks remain."), ["5,6/7,8/9,9 -> 44", "1,2/3,4 -> 10"]);
    assert_eq!(with("Its first row sums to [3]."), ["5,6/7,8/9,9 -> 44"]);
}

#[test]
fn a_picture_of_one_rule_is_no_input() {
    let picture = "For example, consider a lone sock:\n> (a) | b";
    assert_eq!(found(&[&[SMALL, picture, "In all there are [10].", ASK]]), ["1,2/3,4 -> 10"]);
    assert_eq!(found(&[&[picture, SMALL, "In all there are [10].", ASK]]), ["1,2/3,4 -> 10"]);
}

#[test]
fn naming_the_input_does_not_make_the_next_block_one() {
    let part = [
        "You list them (your puzzle input). A sock looks so:\n> _/|",
        "For example:\n> 1,2",
        "So [3].",
        ASK,
    ];
    assert_eq!(found(&[&part]), ["1,2 -> 3"]);
}

#[test]
fn a_marked_copy_or_a_run_is_no_input() {
    let map = "For example:\n> ..a../b...c";
    for block in [
        "For example, look here:\n> ..a../b.x.c",
        "Consider this:\n> After a../b",
        "The first example is:\n> c.c",
    ] {
        assert_eq!(found(&[&[map, block, "So [3].", ASK]]), ["..a../b...c -> 3"], "{block}");
    }
}

#[test]
fn a_run_may_open_with_the_input() {
    let run = "For example:\n> Initial state:/1 2//After a wash:/2 1";
    assert_eq!(found(&[&[run, "So [3].", ASK]]), ["1 2 -> 3"]);
}

#[test]
fn an_answer_may_come_before_its_input() {
    assert_eq!(found(&[&[SMALL, "This drawer has [9]:\n> 4,5", ASK]]), ["4,5 -> 9"]);
}

#[test]
fn a_sentence_may_name_an_earlier_example() {
    let part1 = [SMALL, LARGE, "The first example has [10].", ASK];
    assert_eq!(found(&[&part1]), ["1,2/3,4 -> 10"]);
    assert_eq!(found(&[&part1, &["The larger example now has [9].", ASK]]), ["5,6/7,8/9,9 -> 9"]);
}

#[test]
fn part_2_takes_up_the_input_of_part_1_or_brings_its_own() {
    let with = |part2: &[&str]| found(&[&[SMALL, "That is [10].", ASK], part2]);
    assert_eq!(with(&["The example above now gives [24].", ASK]), ["1,2/3,4 -> 24"]);
    assert_eq!(with(&[LARGE, "It gives [24].", ASK]), ["5,6/7,8/9,9 -> 24"]);
    assert_eq!(with(&[LARGE, "With the same socks as above, you get [2].", ASK]), ["1,2/3,4 -> 2"]);
    assert_eq!(
        with(&[LARGE, "This is like that from before, with [2].", ASK]),
        ["5,6/7,8/9,9 -> 2"]
    );
    let back = [LARGE, "Here is a third:\n> 7,7", "The first example from before has [5].", ASK];
    assert_eq!(with(&back), ["1,2/3,4 -> 5"]);
    assert_eq!(with(&["A drawer now holds [50].", ASK]), NONE);
}

#[test]
fn an_input_may_stand_in_a_sentence_but_not_in_two() {
    let (left, right) = ("Suppose the left is `31415`.", "Suppose the right is `27182`.");
    assert_eq!(found(&[&[left, "That makes [8].", ASK]]), ["31415 -> 8"]);
    assert_eq!(found(&[&[left, right, "That makes [8].", ASK]]), NONE);
}

#[test]
fn a_list_gives_an_example_for_each_item() {
    let list = "For example:\n- `LR` makes `1` pair, because `L` meets `1` `R`.\n- `LLRR` has `4` socks. That is [2].";
    assert_eq!(found(&[&[list, ASK]]), ["LR -> 1", "LLRR -> 2"]);
    // These are steps, as the answer comes after them.
    assert_eq!(found(&[&[SMALL, list, "The total is [3].", ASK]]), ["1,2/3,4 -> 3"]);
    // These are pieces of an input.
    let part2 = ["The example above gives [7].", list, ASK];
    assert_eq!(found(&[&[SMALL, ASK], &part2]), ["1,2/3,4 -> 7"]);
    let chain = "For example:\n- `1` becomes `12`.\n- `12` becomes `123`.";
    assert_eq!(found(&[&[chain, ASK]]), NONE);
    let numbers = "For example:\n- `3` drawers of `4` hold `12`.\n- `2` drawers of `5` hold `10`.";
    assert_eq!(found(&[&[numbers, ASK]]), NONE);
}

#[test]
fn with_nothing_stressed_only_a_lone_number_will_do() {
    assert_eq!(found(&[&[SMALL, "There are `10` socks.", ASK]]), ["1,2/3,4 -> 10"]);
    assert_eq!(found(&[&[SMALL, "There are `10` socks in `2` rows.", ASK]]), NONE);
}

#[test]
fn a_value_that_answers_another_question_is_left_out() {
    for (claim, question) in [
        ("The best is [red].", ASK),
        ("There are [4] left and [6] right.", "What is the left count multiplied by the right?"),
        ("After 10 washes there are [6].", "How many are there after 1000 washes?"),
        ("The last row has [4].", "What do you get if you multiply the rows?"),
        ("Go up to <em>500</em>.", "How many are below 500?"),
        ("It takes <em>more than `100` washes</em>.", ASK),
        ("Look in drawer [12].", "What is in drawer `12`?"),
    ] {
        assert_eq!(found(&[&[SMALL, claim, question]]), NONE, "{claim}");
    }
}

const NONE: [&str; 0] = [];

/// The examples of the last part, as `input -> answer`. Here and in the page, `/` is a line break.
fn found(parts: &[&[&str]]) -> Vec<String> {
    let article = |part: &&[&str]| {
        format!(
            r#"<article class="day-desc">{}</article>"#,
            String::from_iter(part.join("\n").lines().map(html))
        )
    };
    let puzzle = Puzzle::parse(&String::from_iter(parts.iter().map(article))).unwrap();
    let examples = puzzle.examples(puzzle.parts()).into_iter();
    examples
        .map(|it| {
            format!("{} -> {}", it.input.strip_suffix('\n').unwrap().replace('\n', "/"), it.answer)
        })
        .collect()
}

/// A line is a `> block`, an `- item` or a paragraph, with `` `code` `` and `[stressed code]`.
fn html(line: &str) -> String {
    if let Some(block) = line.strip_prefix("> ") {
        return format!(
            "<pre><code>{}\n</code></pre>",
            block.replace('/', "\n").replace("<\n", "</")
        );
    }
    let line = line.replace('[', "<code><em>").replace(']', "</em></code>");
    let tags = ["<code>", "</code>"].into_iter().cycle();
    let mut pieces = Vec::from_iter(line.split('`').zip(tags).flat_map(|(text, tag)| [text, tag]));
    pieces.pop();
    let line = pieces.concat();
    match line.strip_prefix("- ") {
        Some(item) => format!("<ul><li>{item}</li></ul>"),
        None => format!("<p>{line}</p>"),
    }
}
