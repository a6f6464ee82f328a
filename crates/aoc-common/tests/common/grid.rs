//! Grids, points and directions.

use std::panic::catch_unwind;

use aoc_common::grid::{Direction, Grid, Point};

#[test]
fn every_character_is_a_cell() {
    for text in ["#.#\n###", "  |\n-+ \n   ", "//\n--", "é█\n.."] {
        assert_eq!(Grid::parse(text).unwrap().to_string(), text);
        let saved = text.replace('\n', "\r\n") + "\r\n\r\n";
        assert_eq!(Grid::parse(&saved), Grid::parse(text));
        assert_eq!(Grid::parse_padded(&saved, '?'), Grid::parse(text));
        assert_eq!(Grid::parse_with(&saved, Some), Grid::parse(text));
    }
    assert_eq!(Grid::parse_padded("\né\nabc", '?').unwrap().to_string(), "???\né??\nabc");
    assert_eq!(format!("{:2}", Grid::parse_digits("09\n12").unwrap()), " 0 9\n 1 2");
}

#[test]
fn a_bad_row_or_cell_is_named() {
    let empty = "line 1: expected a row of a grid, found an empty line";
    for (text, expected) in [
        ("", empty),
        ("\n12", empty),
        ("12\n34\n567", "line 3: expected 2 cells as in the first row, found 3"),
        ("12\n\n34", "line 2: expected 2 cells as in the first row, found 0"),
        ("12\n3é", "line 2, column 2: expected a digit, found 'é'"),
        ("12 \n34", "line 1, column 3: expected a digit, found ' '"),
    ] {
        assert_eq!(Grid::parse_digits(text).unwrap_err().to_string(), expected);
    }
    let error = Grid::parse_with("..\n.x", |cell| (cell == '.').then_some(true)).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 2: expected a known kind of cell, found 'x'");
}

#[test]
fn a_point_past_an_edge_is_never_taken_for_a_cell() {
    let grid = Grid::new(3, 2, 0);
    for (x, y) in [(3, 0), (-1, 1), (0, 2), (0, -1), (1 << 32, 0), (i64::MIN, i64::MAX)] {
        assert_eq!(grid.get(Point::new(x, y)), None);
        assert!(catch_unwind(|| grid[Point::new(x, y)]).is_err());
    }
}

#[test]
fn neighbours_are_the_near_points_in_reading_order() {
    for (width, height) in [(0, 2), (1, 1), (1, 3), (4, 3)] {
        let grid = Grid::new(width, height, ());
        assert!(grid.points().is_sorted() && grid.points().count() == width * height);
        for at in (-2..6).flat_map(|y| (-2..6).map(move |x| Point::new(x, y))) {
            let touches = |p: &Point| (p.x - at.x).abs().max((p.y - at.y).abs()) == 1;
            assert!(grid.neighbours8(at).eq(grid.points().filter(touches)));
            assert!(grid.neighbours(at).eq(grid.points().filter(|p| p.manhattan(at) == 1)));
        }
    }
}

#[test]
fn wraps_from_any_distance() {
    let grid = Grid::new(7, 3, ());
    for far in (-30..30).chain([i64::MIN, i64::MAX]) {
        let expected = Point::new(far.rem_euclid(7), far.rem_euclid(3));
        assert_eq!(grid.wrap(Point::new(far, far)), expected);
    }
}

#[test]
fn turns_agree_with_steps() {
    for (at, direction) in Direction::ALL.into_iter().enumerate() {
        let Point { x, y } = direction.into();
        assert_eq!(Point::from(direction.turn_right()), Point::new(-y, x));
        assert_eq!(Point::from(direction.turn_left()), Point::new(y, -x));
        assert_eq!(Point::from(direction.opposite()), direction * -1);
        for symbols in [b"^>v<", b"URDL", b"NESW"] {
            assert_eq!(Direction::from_char(symbols[at].into()), Some(direction));
        }
    }
}

#[test]
fn points_never_wrap() {
    const FAR: Point = Point::new(i64::MAX, i64::MIN);
    let overflows: [fn(); 7] = [
        || _ = FAR + Direction::Right,
        || _ = FAR + Point::new(0, -1),
        || _ = FAR - Direction::Down,
        || _ = FAR * -1,
        || _ = FAR.manhattan(Point::default()),
        || _ = Point::new(i64::MAX, 1).manhattan(Point::default()),
        || _ = FAR.neighbours(),
    ];
    for overflow in overflows {
        // Other panics would have another message.
        let message = catch_unwind(overflow).unwrap_err().downcast::<String>().unwrap();
        assert!(message.ends_with("with overflow"), "{message}");
    }
}
