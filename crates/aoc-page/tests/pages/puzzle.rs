//! Titles, names and layout, from invented pages.

use aoc_page::{Puzzle, Style};

fn puzzle(body: &str) -> Puzzle {
    Puzzle::parse(&format!(r#"<main><article class="day-desc">{body}</article></main>"#)).unwrap()
}

fn plain(body: &str, width: usize) -> String {
    puzzle(body).render(1, Style { width, colour: false })
}

#[test]
fn a_page_needs_a_part_and_shows_at_most_two() {
    assert!(Puzzle::parse("<article>That's the right answer</article>").is_none());
    assert!(Puzzle::parse(r#"<!-- <article class="day-desc"> -->"#).is_none());

    let part = |text| format!("<ARTICLE id=x class='wide day-desc'><p>{text}</ARTICLE><p>Between");
    let render = |puzzle: &Puzzle| {
        [0, 1, 2, 3].map(|it| puzzle.render(it, Style { width: 80, colour: false }))
    };
    let one = Puzzle::parse(&part("One")).unwrap();
    assert_eq!((one.parts(), one.title()), (1, None));
    assert_eq!(render(&one), ["", "One\n", "", ""]);
    let two = Puzzle::parse(&["One", "Two", "Three"].map(part).concat()).unwrap();
    assert_eq!(two.parts(), 2);
    assert_eq!(render(&two), ["", "One\n", "Two\n", ""]);
}

#[test]
fn a_name_is_short_and_never_a_path() {
    let titled = |title: &str| puzzle(&format!("<h2>--- Day 3: {title} ---</h2>"));
    assert_eq!(titled("Socks: <span>Left</span> &amp; Right").title(), Some("Socks: Left & Right"));
    for (title, name) in [
        ("Sock Count", Some("sock-count")),
        ("Who&apos;s Got 2 Socks?!", Some("whos-got-2-socks")),
        ("../../etc\\x&#47;y.rs", Some("etc-x-y-rs")),
        ("&#27;[31m Caf\u{e9} \u{212a}", Some("31m-caf")),
        ("靴下 ...", None),
        ("", None),
        (&"abcdefghi ".repeat(5), Some("abcdefghi-abcdefghi-abcdefghi-abcdefghi")),
        (&format!("a {} c", "b".repeat(38)), Some(&format!("a-{}", "b".repeat(38)))),
        (&"a".repeat(41), Some(&"a".repeat(40))),
    ] {
        assert_eq!(titled(title).name().as_deref(), name, "{title}");
    }
}

#[test]
fn prose_is_wrapped_and_code_is_not() {
    let body = "<h2>--- Day 3: Socks ---</h2><p>Count <em>every sock</em>\n in the <a href=x>drawer</a>, \
        so <code>1 + 1 = <em>2</em></code>.</p>\n<pre><code>a  &lt;b&gt; <em>and</em> a line that is long\n\n\
        c\td\n</code></pre>\n<ul>\n<li>Red ones count once in all<ol><li>Left<li>Right</ol></li>\n\
        <li><p>Blue<br>ones</p></li></ul><p>Done?</p>";
    let expected = "\
--- Day 3: Socks ---

Count *every sock* in
the drawer[1], so `1 + 1
= *2*`.

    a  <b> and a line that is long

    c       d

  - Red ones count once
    in all
     1. Left
     2. Right
  - Blue
    ones

Done?

[1] x
";
    assert_eq!(plain(body, 24), expected);
}

#[test]
fn width_is_counted_in_columns() {
    assert_eq!(plain("<p>靴下 靴下 é é</p>", 8), "靴下\n靴下 é é\n");
    assert_eq!(plain("<p>no room</p>", 0), "no\nroom\n");
}

#[test]
fn colour_takes_no_room_and_ends_with_each_line() {
    let puzzle =
        puzzle("<p>a <em>b c</em> <code>d</code></p><pre><code>e<em>f\ng</em></code></pre>");
    assert_eq!(
        puzzle.render(1, Style { width: 3, colour: true }).replace('\x1b', "^"),
        "a ^[1mb^[0m\n^[1mc^[0m ^[36md^[0m\n\n    ^[36me^[0m^[1;33mf^[0m\n    ^[1;33mg^[0m\n"
    );
}

#[test]
fn a_page_cannot_drive_the_terminal() {
    for bad in [
        "\x1b", "&#27;", "&#x7;", "&#13;", "\x7f", "\u{9b}", "&#x9d;", "\u{202e}", "&#x2066;",
        "&rlm;",
    ] {
        let body = format!(
            "<h2>Day 1: a{bad}</h2><p>For example:</p><pre>b{bad}</pre><p>So <code><em>1</em></code>."
        );
        assert_eq!(puzzle(&body).title(), Some("a\u{fffd}"), "{bad:?}");
        assert_eq!(
            plain(&body, 80),
            "Day 1: a\u{fffd}\n\nFor example:\n\n    b\u{fffd}\n\nSo *`1`*.\n"
        );
        assert_eq!(puzzle(&body).examples_like(1, ""), []);
        assert_eq!(puzzle(&body.replace(bad, "")).examples_like(1, "").len(), 1);
    }
}

#[test]
fn a_link_has_a_number_and_its_target_follows_the_part() {
    let puzzle = puzzle(
        "<p><a href=a>é <em>x</em></a>, <a href=b><code>y</code></a> <a name=c>z</a> <a href=a>w\
        <pre><a href=d>1</a> <em>2</em> 3\n<a href=e>4</a> 5</pre>",
    );
    let render = |colour| puzzle.render(1, Style { width: 80, colour });
    let targets = "\n\n[1] a\n[2] b\n[3] d\n[4] e\n";
    assert_eq!(
        render(false),
        format!("é *x*[1], `y`[2] z w[1]\n\n    1 2 3 [3]\n    4 5 [4]{targets}")
    );
    assert!(render(true).starts_with("é \x1b[1mx\x1b[0m[1], ") && render(true).ends_with(targets));
}

#[test]
fn the_number_of_a_link_stays_out_of_code() {
    assert_eq!(plain("<p><code><a href=a>x</a> y</code>.", 80), "`x y`[1].\n\n[1] a\n");
}

#[test]
fn a_target_is_shown_in_full_as_one_harmless_word() {
    for (target, shown) in [
        ("2", "https://site.test/2018/day/2"),
        ("3/input", "https://site.test/2018/day/3/input"),
        ("/2017/day/5#part2", "https://site.test/2017/day/5#part2"),
        ("./../../../about?a=../b:c", "https://site.test/about?a=../b:c"),
        ("#part2", "https://site.test/2018/day/3#part2"),
        ("//other.test/a", "https://other.test/a"),
        (" http://other.test/a b?c&amp;d\n", "http://other.test/a%20b?c&d"),
        ("x:&#27;]8;&#7;\n\u{9b}\u{202e}", "x:\u{fffd}]8;\u{fffd}\u{fffd}\u{fffd}"),
    ] {
        let puzzle =
            puzzle(&format!("<a href='{target}'>a</a>")).at("https://site.test/2018/day/3");
        let text = puzzle.render(1, Style { width: 10, colour: true });
        assert_eq!(text, format!("a[1]\n\n[1] {shown}\n"));
    }
}

#[test]
fn a_link_changes_no_example_and_no_reply() {
    let body = "<p>For <a href=a>example</a>:<pre>1 <a href=b>2</a></pre>\
        <p>So <code><em>1<a href=c>2</a>3</em></code>.";
    let example = aoc_page::Example { input: "1 2\n".to_owned(), answer: "123".to_owned() };
    assert_eq!(puzzle(body).examples_like(1, ""), [example]);
    assert_eq!(aoc_page::reply::words(body), "For example: 1 2 So 123.");
}

#[test]
fn nesting_neither_overflows_the_stack_nor_widens_the_margin() {
    let body = "<ul><li><em><div><article>".repeat(20_000) + "deep";
    assert_eq!(plain(&body, 80), " ".repeat(20) + "  - deep\n");
}
