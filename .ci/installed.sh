# shellcheck shell=bash
# Tests the tool as a player meets it: installed, and in a workspace of their own.

check_from_git() {
  enter_copy
  local source=$PWD own=$scratch/own
  export CARGO_TARGET_DIR=$source/target
  # It stands for a fork, whose manifest names the original.
  .ci/release prepare "v$(version)" https://repository.example/original
  commit && git tag --force ci
  cargo install --root "$scratch/from-git" --locked --git "file://$source" --tag ci cargo-december
  PATH=$scratch/from-git/bin:$PATH
  play "$own"
  [ "$(git ls-files --others --exclude-standard | grep -v -e Cargo.lock -e crates/day | xargs cat | wc -l)" -le 150 ] ||
    fail 'the starter has over 150 lines'
  [ ! -e .github ] || fail 'a workflow cannot fetch from this machine'
  expect december --version -- "$(git -C "$source" rev-parse --short=9 HEAD)"
  expect cat Cargo.toml -- "git = \"file://$source\", tag = \"ci\""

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
  (cd "$source" && echo 'pub const MENDED: u32 = 2468;' >>crates/aoc-common/src/lib.rs && commit && git tag --force ci)
  sed -i.orig 's/sacks.iter().sum()/aoc_common::MENDED + sacks[0]/' crates/day02-sum-up/src/lib.rs
  ! december run 2 2>"$scratch/failure" || fail 'the change arrived unasked'
  expect cat "$scratch/failure" -- 'cannot find value'
  cargo update --quiet aoc-common
  echo 10000 >"$scratch/other.txt"
  expect december run 2 --input "$scratch/other.txt" -- 12468
  git -C "$source" reset --quiet --hard HEAD~2
}

check_from_packages() {
  local package name day registry=$scratch/registry config=$scratch/released/.cargo/config.toml
  enter_copy
  export CARGO_TARGET_DIR=$PWD/target
  # Installing them builds them.
  cargo package --workspace --exclude "$MADE" --no-verify 2>&1 | tee "$scratch/packaging"
  ! grep 'manifest has no' "$scratch/packaging" || fail 'a package lacks metadata'

  # A folder with them and their dependencies stands in for crates.io.
  cargo vendor --quiet --locked --respect-source-config --versioned-dirs "$registry" >/dev/null
  for package in target/package/{aoc,cargo,day}*.crate; do
    name=$(basename "$package" .crate)
    tar -xzf "$package" -C "$registry"
    echo "{\"files\": {}, \"package\": \"$(sha256sum "$package" | cut -c-64)\"}" >"$registry/$name/.cargo-checksum.json"
    [ -z "$(find "$registry/$name" -name 'day*.txt')" ] || fail "$name holds an input"
  done
  mkdir -p "${config%/*}"
  printf '%s\n' "source.crates-io.replace-with = 'local'" "source.local.directory = '$registry'" >"$config"

  cd "$scratch/released" || exit
  cargo install --config "$config" --root . --locked cargo-december
  for day in 'day09-marble 2018/day9.txt 74765078' 'day21-dirac 2021/day21.txt 444356092776315'; do
    read -r name input answer <<<"$day"
    (cd ../copy && has "$name") || continue
    cargo install --config "$config" --root . --locked "$name"
    expect "bin/$name" "../copy/inputs/$input" -- "Part 2: $answer"
  done
  name=cargo-december-any-v$(cd ../copy && version)
  ../copy/.ci/release archive "${name##*-}" any "$PWD/bin"
  expect tar -tzf "../copy/target/archives/$name.tgz" -- "$name/cargo-december"

  PATH=$PWD/bin:$PATH
  play "$scratch/released/own"
  expect cat Cargo.toml -- 'aoc-common = { version = "'
  actionlint_of .github/workflows/days.yml
}

version() {
  sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml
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

  cd "${1%/*}" && december init "$1" && cd "$1" || exit
  expect december start 2020/2 -- 'The sacks are weighed' 'should give 765'
  cat >$library <<'RUST'
fn parse(input: &str) -> Result<Vec<u32>, aoc_common::ParseError> {
    aoc_common::parse::ints(input)
}

fn part1(sacks: &[u32]) -> u32 {
    sacks.iter().sum()
}

aoc_harness::solvers!();
RUST
  expect december submit -- 'Right!' 'the heaviest weighs'
  printf '%s\n' '' 'fn part2(sacks: Vec<u32>) -> Option<u32> {' '    sacks.into_iter().max()' '}' >>$library
  expect december submit -- 'That completes the day'
}

# The installed tool, with a home, a clock and a site of its own.
december() {
  export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
  HOME=$player_home XDG_CACHE_HOME='' XDG_CONFIG_HOME='' AOC_SESSION=0123456789abcdef \
    AOC_BASE_URL=$stand_in AOC_TEST_CLOCK=$player_home/clock cargo december "$@"
}
