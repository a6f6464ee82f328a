name: Pages

# Run it from the Actions tab, once Settings > Pages has "GitHub Actions" as its source.
on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: cargo xtask web --out target/page
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/page

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
