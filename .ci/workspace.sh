# shellcheck shell=bash
# Finds the crates that a check is for. A player may have added days, imported a project, or
# deleted the shipped days.

# Whether a shipped day is here. If it is not, that is said now and again at the end.
has() {
  [ ! -f "crates/$1/Cargo.toml" ] || return 0
  echo "note: $check leaves out $1, which has been deleted" | tee -a "$scratch/left-out"
  return 1
}

# Until it is rewritten, a lock file that lists a deleted day fails every `--locked`.
forget_deleted_days() {
  local day
  for day in "${SHIPPED[@]}"; do
    if [ ! -f "crates/$day/Cargo.toml" ] && grep -qF "name = \"$day\"" Cargo.lock; then
      echo "note: taking the deleted $day out of Cargo.lock; commit that change"
      cargo update --workspace
    fi
  done
}

# Sets `packages` to the `--package` options of the members whose folders pass a test.
select_packages() {
  local members name folder
  members=$(cargo tree --workspace --locked --depth 0 --prefix none --color never)
  packages=()
  # Each line is `name v1.0.0 (folder)`, and may have `(proc-macro)` before the folder.
  while read -r name _ folder; do
    folder=${folder#'(proc-macro) '} folder=${folder#'('} folder=${folder%')'}
    if [ -n "$name" ] && "$1" "${folder//\\//}"; then packages+=(--package "$name"); fi
  done <<<"$members"
}

# Neither imported, nor nested in a crate that was.
is_written_here() {
  local folder=$1
  until [ -d "$folder/.ci" ] || [ "$folder" = "${folder%/*}" ]; do
    if grep -qs '^imported = true' "$folder/Cargo.toml"; then return 1; fi
    folder=${folder%/*}
  done
}

# Part of this project, and not a player's own.
is_shipped() {
  case $1 in
    */crates/aoc-* | */crates/cargo-december | */xtask) is_written_here "$1" ;;
    *) [[ " ${SHIPPED[*]} " == *" ${1##*/} "* ]] ;;
  esac
}

# Goes to a repository that holds what a clone of the working tree would, with $MADE in place of
# the player's crates. Checks that add inputs or days run there, away from the player's own.
enter_copy() {
  local folder
  # No check there is about speed. Unoptimised, they all share one build of the dependencies.
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
  if [ -d "$scratch/copy" ]; then
    cd "$scratch/copy" || exit
    return
  fi
  mkdir "$scratch/copy"
  git ls-files -z --cached --others --exclude-standard --deduplicate |
    while IFS= read -rd '' file; do if [ -e "$file" ]; then printf '%s\0' "$file"; fi; done |
    tar -cf - --null -T - | tar -xf - -C "$scratch/copy"
  cd "$scratch/copy" || exit
  for folder in "$PWD"/crates/*; do
    is_shipped "$folder" && continue
    rm -r "$folder"
    # `cargo new` names its crate among the members.
    sed -E "/^members/,/\]/s|\"crates/${folder##*/}(/[^\"]*)?\",?||g" Cargo.toml >"$scratch/Cargo.toml"
    mv "$scratch/Cargo.toml" Cargo.toml
  done
  git init --quiet

  mkdir -p inputs/2018 inputs/2021 inputs/2999
  echo '10 players; last marble is worth 1618 points' >inputs/2018/day9.txt
  printf 'Player %s starting position: %s\n' 1 4 2 8 >inputs/2021/day21.txt
  echo '4000,300 20-1' >inputs/2999/day2.txt
  make_solved_day
  commit
}

make_solved_day() {
  cargo xtask new 2999/2 "${MADE#day02-}"
  solvers >"crates/$MADE/src/lib.rs"
  printf '%s\n' 'format = 1' '[[example]]' "input = '700 60 5'" 'part1 = 765' >"crates/$MADE/examples.toml"
}

# The library of 2999/2, with part 1 solved.
solvers() {
  cat <<RUST
//! Adds up the input's integers.

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};

#[aoc_generator(day2)]
fn parse(input: &str) -> Result<Vec<u32>, aoc_common::ParseError> {
    aoc_common::parse::ints(input)
}

#[aoc(day2, part1)]
fn part1(integers: &[u32]) -> u32 {
    integers.iter().sum()
}

#[aoc(day2, part2)]
fn part2(_: &[u32]) -> aoc_common::Unsolved {
    aoc_common::Unsolved
}

aoc_lib! { year = 2999 }
RUST
}

commit() {
  git add --all
  git -c user.name=ci -c user.email=ci@example.invalid -c commit.gpgsign=false \
    commit --quiet --allow-empty --message 'Check'
}
