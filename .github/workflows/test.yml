name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An empty list runs every check.
          - { os: ubuntu-latest, checks: "" }
          - { os: macos-latest, checks: lint tests docs }
          - { os: windows-latest, checks: lint tests docs }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --no-self-update --component rustfmt,clippy
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run ${{ matrix.checks }}
