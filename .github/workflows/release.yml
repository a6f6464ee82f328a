name: Release

# Push a tag such as v0.1.0. Publishing needs the secret CARGO_REGISTRY_TOKEN.
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest image links to the oldest C library, which the most systems have.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --no-self-update --profile minimal --target "$TARGET"
      - run: .ci/release prepare "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: cargo build --release --locked --package cargo-december --target "$TARGET"
      - run: .ci/release archive "$GITHUB_REF_NAME" "$TARGET" "target/$TARGET/release"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/archives/*.tgz

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --no-self-update --profile minimal
      - run: cargo test --workspace --locked
      - run: .ci/release prepare "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      # The archives come first, since cargo-binstall looks for them once the registry has the version.
      - run: |
          gh run download "$GITHUB_RUN_ID" --dir target/archives
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md target/archives/*/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
      - run: cargo publish --workspace --locked --allow-dirty
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
