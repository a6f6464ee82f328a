name: Timings

on:
  # A branch is timed through its pull request, so that one push is not timed twice.
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  timings:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          # The base commit has to be there.
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install stable --no-self-update --profile minimal
      - uses: Swatinem/rust-cache@v2
      # Add `--max-slowdown 20` to fail on a slowdown.
      - run: cargo xtask bench --samples --github --out target/timings
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: timings
          path: target/timings
