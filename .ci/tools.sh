# shellcheck shell=bash
# Installs the programs that the checks need: from conda-forge where there is micromamba, and
# otherwise as a stock GitHub runner can.

readonly TOOLS=$PWD/target/tools
export PATH=$PATH:$TOOLS/bin:$TOOLS/linters/bin

fail() {
  echo "error: $*" >&2
  exit 1
}

is_installed() {
  command -v "$1" >/dev/null
}

# Installs packages in the folder of $TOOLS that is named first.
from_conda_forge() {
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$TOOLS/$1" "${@:2}"
}

need_linters() {
  if is_installed actionlint && is_installed shellcheck; then return; fi
  if is_installed micromamba; then
    from_conda_forge linters actionlint shellcheck
  elif is_installed shellcheck && [ "$(uname -sm)" = 'Linux x86_64' ]; then
    download_actionlint
  else
    fail 'install actionlint and shellcheck, or micromamba'
  fi
}

actionlint_of() {
  # Without ShellCheck, actionlint passes over the workflows' commands.
  need_linters
  actionlint "$@"
}

need_python() {
  is_installed python3 || { apt-get update && apt-get install --yes --no-install-recommends python3; }
}

download_actionlint() {
  local version=1.7.12 sha256=8aca8db96f1b94770f1b0d72b6dddcb1ebb8123cb3712530b08cc387b349a3d8
  local archive=$scratch/actionlint.tar.gz
  curl --fail --silent --show-error --location --retry 3 --output "$archive" \
    "https://github.com/rhysd/actionlint/releases/download/v$version/actionlint_${version}_linux_amd64.tar.gz"
  sha256sum --check <<<"$sha256  $archive"
  mkdir -p "$TOOLS/bin"
  tar -xzf "$archive" -C "$TOOLS/bin" actionlint
}

# Makes `cargo` and `rustc` this version, for the rest of a check.
use_rust() {
  if is_installed micromamba; then
    [ -x "$TOOLS/rust-$1/bin/cargo" ] || from_conda_forge "rust-$1" "rust=$1"
    PATH=$TOOLS/rust-$1/bin:$PATH
  else
    rustup toolchain install "$1" --profile minimal --no-self-update
    export RUSTUP_TOOLCHAIN=$1
  fi
}

# The real cargo-aoc, with a home in which it finds no token.
aoc() {
  cargo aoc --version 2>/dev/null | grep -qF 0.3.8 || {
    if is_installed apt-get && ! pkg-config --exists openssl; then
      apt-get update >&2 && apt-get install --yes pkg-config libssl-dev >&2
    fi
    cargo install cargo-aoc --version 0.3.8 --locked
  }
  export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
  HOME=$scratch XDG_CONFIG_HOME=$scratch cargo aoc "$@"
}
