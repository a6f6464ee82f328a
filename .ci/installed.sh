# shellcheck shell=bash
# Tests the tool as a player meets it: installed, and in a workspace of their own.

check_from_git() {
  enter_copy
  local source=$PWD own=$scratch/own
  export CARGO_TARGET_DIR=$source/target
  cargo install --root "$scratch/from-git" --locked --git "file://$source" cargo-december
  PATH=$scratch/from-git/bin:$PATH
  play "$own"
  [ "$(git ls-files --others --exclude-standard | grep -v -e Cargo.lock -e crates/day | xargs cat | wc -l)" -le 150 ] ||
    fail 'the starter has over 150 lines'
  actionlint_of .github/workflows/days.yml

  mv "$own" "$own moved" && cd "$own moved" || exit
  expect december run-all -- 4321 4000 correct
  december new 2020/3 after-moving
  cargo fmt --check
  (cd crates/day02-sum-up && expect aoc -- 'Part 1 : 4321')
  # The examples are still found, so a wrong one still fails.
  cargo test --release --workspace
  sed -i.orig 's/= 765/= 766/' crates/day02-sum-up/examples.toml
  ! cargo test --release --package day02-sum-up >"$scratch/failure" || fail 'a wrong example passed'
  expect cat "$scratch/failure" -- 'expected 766, found 765'
  mv crates/day02-sum-up/examples.toml{.orig,}

  # As its workflow does it.
  commit && commit
  echo "{\"before\": \"$(git rev-parse HEAD^)\"}" >"$scratch/event.json"
  GITHUB_EVENT_PATH=$scratch/event.json GITHUB_STEP_SUMMARY=$scratch/summary.md \
    december bench --samples --github --budget 0.05 --out "$scratch/timings"
  expect cat "$scratch/summary.md" -- '| 765 |' 'Solve before'
  expect ls "$scratch/timings" -- benchmark.json chart.svg report.json report.md

  # A change to our libraries arrives by `cargo update`, and not before.
  (cd "$source" && echo 'pub const MENDED: u32 = 2468;' >>crates/aoc-common/src/lib.rs && commit)
  sed -i.orig 's/integers.iter().sum()/aoc_common::MENDED + integers[0]/' crates/day02-sum-up/src/lib.rs
  ! december run 2 2>"$scratch/failure" || fail 'the change arrived unasked'
  expect cat "$scratch/failure" -- 'cannot find value'
  cargo update --quiet aoc-common
  echo 10000 >"$scratch/other.txt"
  expect december run 2 --input "$scratch/other.txt" -- 12468
  git -C "$source" reset --quiet --hard HEAD^
}

check_from_packages() {
  local package name day patches=()
  enter_copy
  export CARGO_TARGET_DIR=$PWD/target
  # Installing them builds them.
  cargo package --workspace --exclude xtask --exclude "$MADE" --no-verify
  mkdir "$scratch/packages"
  for package in target/package/*.crate; do tar -xzf "$package" -C "$scratch/packages"; done
  [ -z "$(find "$scratch/packages" -name 'day*.txt')" ] || fail 'a package holds an input'
  for package in "$scratch"/packages/aoc-*; do
    name=${package##*/}
    patches+=(--config "patch.crates-io.${name%-*.*.*}.path='$package'")
  done

  cd "$scratch" || exit
  cargo install --root from-packages "${patches[@]}" --path packages/cargo-december-*
  for day in 'day09-marble 2018/day9.txt 74765078' 'day21-dirac 2021/day21.txt 444356092776315'; do
    read -r name input answer <<<"$day"
    (cd copy && has "$name") || continue
    cargo install --root from-packages "${patches[@]}" --path packages/"$name"-*
    expect "from-packages/bin/$name" "copy/inputs/$input" -- "Part 2: $answer"
  done
  PATH=$scratch/from-packages/bin:$PATH
  play "$scratch/own-from-packages"
}

# Makes a workspace in a folder, goes there, and wins both stars of the stand-in's puzzle.
play() {
  local library=crates/day02-sum-up/src/lib.rs
  need_python
  exec 3< <(exec python3 "$scratch/copy/.ci/stand_in.py")
  # shellcheck disable=SC2064 # The number is that of this moment.
  trap "kill $!" EXIT
  read -r stand_in <&3
  player_home=$1-home
  mkdir "$player_home"
  echo 1700000000000 >"$player_home/clock"

  cd "$scratch" && december init "$1" && cd "$1" || exit
  expect december start 2020/2 -- 'The sacks are weighed' 'should give 765'
  solvers 2020 >$library
  expect december submit -- 'Right!' 'the heaviest weighs'
  sed -i.orig -e 's/(_: &\[u32\]) -> aoc_common::Unsolved/(all: \&[u32]) -> Option<u32>/' \
    -e 's/aoc_common::Unsolved$/all.iter().copied().max()/' $library
  rm $library.orig
  expect december submit -- 'That completes the day'
}

# The installed tool, with a home, a clock and a site of its own.
december() {
  export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
  HOME=$player_home XDG_CACHE_HOME='' XDG_CONFIG_HOME='' AOC_SESSION=0123456789abcdef \
    AOC_BASE_URL=$stand_in AOC_TEST_CLOCK=$player_home/clock cargo december "$@"
}
