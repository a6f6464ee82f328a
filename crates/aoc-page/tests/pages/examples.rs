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
    assert_eq!(with(&["Start again. A drawer, for example, holds [50].", ASK]), NONE);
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
    let words = "For example:\n- `LR` is `odd`, that is, no `pair`.\n- `LL` is `even`.";
    assert_eq!(found(&[&[words, "What is yours?"]]), ["LR -> odd", "LL -> even"]);
    assert_eq!(found(&[&[words, "What is the length of yours?"]]), NONE);
    let rules = "For example:\n- `L` is alone.\n- `R` is too.\n- `X` is lost.";
    let mixed = format!("{rules}\n- `LR` makes `1`.\n- `LLRR` makes `2`.");
    assert_eq!(found(&[&[&mixed, ASK]]), ["LR -> 1", "LLRR -> 2"]);
    let chain = "For example:\n- `1` becomes `12`.\n- `12` becomes `123`.";
    assert_eq!(found(&[&[chain, ASK]]), NONE);
    let numbers = "For example:\n- `3` drawers of `4` hold `12`.\n- `2` drawers of `5` hold `10`.";
    assert_eq!(found(&[&[numbers, ASK]]), NONE);
}

#[test]
fn with_nothing_stressed_the_answer_is_what_the_text_concludes() {
    for claim in [
        "There are `10` socks.",
        "There are `10` socks in `2` rows.",
        "With `2` rows, the count is `10`.",
        "That makes `10` (in `2` rows) in all.",
        "The count is `3+7=10`.",
        "This example has `10`.\nSocks are warm.",
    ] {
        assert_eq!(found(&[&[SMALL, claim, ASK]]), ["1,2/3,4 -> 10"], "{claim}");
    }
    for claim in [
        "There are `10` pairs in `2` rows.",
        "The rows have `3` and `7`.",
        "A drawer holds `10`.\nSocks are warm.",
        "- One row has `10`.",
        "Here they are in `10` piles:\n> _ _",
    ] {
        assert_eq!(found(&[&[SMALL, claim, ASK]]), NONE, "{claim}");
    }
}

#[test]
fn a_remark_after_the_question_may_give_the_answer() {
    let ask = "Which colour wins? (In the example above, it is `mauve`.)";
    assert_eq!(found(&[&[SMALL, ask]]), ["1,2/3,4 -> mauve"]);
    let aside = "Take the best drawer (in this example, `10`).";
    assert_eq!(found(&[&[SMALL, aside, ASK]]), ["1,2/3,4 -> 10"]);
}

#[test]
fn a_task_that_stresses_a_count_of_its_own_has_no_example() {
    for count in ["500", "nine"] {
        let task = format!("Now fold <em>{count}</em> of them. {ASK}");
        assert_eq!(found(&[&[SMALL, "A few folds leave [10].", &task]]), NONE);
        let claim = format!("Folding {count} leaves [10].");
        assert_eq!(found(&[&[SMALL, &claim, &task]]), ["1,2/3,4 -> 10"]);
    }
}

#[test]
fn a_block_is_laid_out_as_the_real_input_is() {
    for (real, block, input) in [
        ("7,8/9,9", " 1,2/13,-4", "1,2/13,-4"),
        ("#.#/..#", "##.   left/.#.   right", "##./.#."),
        ("#.#/..#", "##.   a, b/.#.", "##./.#."),
        ("#.#/..#", "##./.#.//.##/.#.", "##./.#."),
        ("+7/+8", "+1, +2", "+1/+2"),
        ("7\t8/9\t9", "1 2/3 4", "1\t2/3\t4"),
        ("7,8,9", "1,2,/3", "1,2,3"),
        ("7 8 9", "1 2 3/^---^", "1 2 3"),
        ("x | y/z | w", "a |/b/c |/d", "a | b/c | d"),
        ("x is y/z is w", "a/  is b//c is/  d", "a is b/c is d"),
        // These are no layout, but part of the input.
        ("17 8/99 9", "11 2/ 3 4", "11 2/ 3 4"),
        ("x:/ y//z:/ w", "a:/ b//c:/ d", "a:/ b//c:/ d"),
        // One stranger among many kinds of character is let through.
        ("x = (Y, Z);/w = (V, U);", "a = (B, 1);", "a = (B, 1);"),
    ] {
        let part = [&format!("For example:\n> {block}"), "So [5].", ASK];
        assert_eq!(found_like(real, &[&part]), [format!("{input} -> 5")], "{block}");
    }
}

#[test]
fn a_block_of_another_form_than_the_real_input_is_a_picture() {
    for (real, picture, input) in
        [("#.#/..#", "a|b/-+-", "##./.#."), ("789", "12/34", "56"), ("7/8//9", "1/2", "3//4")]
    {
        let [picture, block] = [picture, input].map(|it| format!("For example:\n> {it}"));
        assert_eq!(found_like(real, &[&[&picture, "So [5].", ASK]]), NONE);
        for [first, second] in [[&picture, &block], [&block, &picture]] {
            let part = [first, second, "So [5].", ASK];
            assert_eq!(found_like(real, &[&part]), [format!("{input} -> 5")]);
        }
    }
}

#[test]
fn what_looks_like_the_real_input_needs_no_words_to_bring_it_in() {
    for (part, expected) in [
        ("A drawer:\n> 1,2\nIt has [3].", &["1,2 -> 3"][..]),
        ("- It has [3]:\n> 1,2\n- It has [9]:\n> 4,5", &["4,5 -> 9", "1,2 -> 3"]),
        ("Some drawers:\n- `1,2` has `3`.\n- `4,5` has `9`.", &["1,2 -> 3", "4,5 -> 9"]),
        ("For example, `1,2` has [3].", &["1,2 -> 3"]),
    ] {
        assert_eq!(found_like("7,8,9", &[&[part, ASK]]), expected);
        assert_eq!(found(&[&[part, ASK]]), NONE, "{part}");
    }
    let run = "A whole wash:\n> Initially:/5,6/7,8//After 1 spin:/6,5/8,7";
    assert_eq!(found_like("7,8/9,9", &[&[SMALL, run, "So [3].", ASK]]), ["5,6/7,8 -> 3"]);
}

#[test]
fn the_pieces_of_an_input_are_no_examples() {
    let rule = "For example, `4,17` puts a sock in drawer `17`.";
    assert_eq!(found_like("7,8,9", &[&[rule, ASK]]), NONE);
    let steps =
        "For example, suppose you have one sock:\n- `add 2` makes `3`.\n- `add 4` makes `7`.";
    assert_eq!(found_like("add 7/add 9", &[&[steps, ASK]]), NONE);
}

#[test]
fn the_way_that_the_real_input_was_saved_changes_nothing() {
    let part = ["For example:\n>  1,2/ 3,4", "So [5].", ASK];
    for real in ["7,8/9,9/", "\u{feff}7,8\r/9,9\r/", "/7,8 /9,9\t// /"] {
        assert_eq!(found_like(real, &[&part]), ["1,2/3,4 -> 5"], "{real:?}");
    }
    assert_eq!(found_like(" \r/", &[&part]), [" 1,2/ 3,4 -> 5"]);
}

#[test]
fn a_value_that_answers_another_question_is_left_out() {
    for (claim, question) in [
        ("The best is [red].", ASK),
        ("There are [4] left and [6] right.", "What is the left count multiplied by the right?"),
        ("After 10 washes there are [6].", "How many are there after 1000 washes?"),
        ("It is dry after `10` washes.", "How many are there after 1000 washes?"),
        ("The last row has [4].", "What do you get if you multiply the rows?"),
        ("Go up to <em>500</em>.", "How many are below 500?"),
        ("It takes <em>more than `100` washes</em>.", ASK),
        ("Look in drawer [12].", "What is in drawer `12`?"),
    ] {
        assert_eq!(found(&[&[SMALL, claim, question]]), NONE, "{claim}");
    }
}

const NONE: [&str; 0] = [];

fn found(parts: &[&[&str]]) -> Vec<String> {
    found_like("", parts)
}

/// The examples of the last part, as `input -> answer`. Throughout, `/` is a line break.
fn found_like(real_input: &str, parts: &[&[&str]]) -> Vec<String> {
    let article = |part: &&[&str]| {
        format!(
            r#"<article class="day-desc">{}</article>"#,
            String::from_iter(part.join("\n").lines().map(html))
        )
    };
    let puzzle = Puzzle::parse(&String::from_iter(parts.iter().map(article))).unwrap();
    let examples = puzzle.examples_like(puzzle.parts(), &real_input.replace('/', "\n")).into_iter();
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
