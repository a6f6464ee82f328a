# shellcheck shell=bash
# Builds the page in web/, and drives it in headless Chromium.

readonly WASM=wasm32-unknown-unknown

check_web() {
  local page=$scratch/page
  if ! has day09-marble || ! has day21-dirac; then return; fi
  need_wasm
  need_browser

  # A file of the user's is kept, whether it is beside the page or in its way.
  mkdir "$page"
  echo mine | tee "$page/index.html" >"$page/notes.txt"
  refuses_page "$page" 'index.html is in the way'
  expect cat "$page/index.html" -- mine
  rm "$page/index.html"
  cargo xtask web --out "$page"
  expect cat "$page/notes.txt" -- mine
  ! grep -qF -e "$PWD/" -e "$HOME/" "$page/solvers.wasm" || fail 'the page names a folder of this machine'

  (cd web && cargo fmt --check && cargo clippy --release --no-deps -- --deny warnings)
  npm ci --prefix web/tests --no-audit --no-fund
  PAGE=$page node --test --test-reporter=spec web/tests/page.test.js

  echo '/* mine */' >>"$page/page.css"
  refuses_page "$page" 'page.css is in the way'

  # A compiler that finds no target, when it is asked where they are.
  cat >"$scratch/rustc" <<'SH'
#!/bin/sh
if [ "$*" = '--print sysroot' ]; then echo /nowhere; else exec rustc "$@"; fi
SH
  chmod +x "$scratch/rustc"
  RUSTC=$scratch/rustc refuses_page "$page" "rustup target add $WASM"
}

# Checks that building the page in a folder fails, and says why.
refuses_page() {
  ! cargo xtask web --out "$1" 2>"$scratch/refusal" || fail "expected '$2', found a page"
  expect cat "$scratch/refusal" -- "$2"
}

# Makes `cargo` one that builds for WebAssembly, for the rest of a check.
need_wasm() {
  local version=1.96
  [ ! -d "$(rustc --print target-libdir --target $WASM)" ] || return 0
  if is_installed micromamba; then
    [ -x "$TOOLS/wasm-$version/bin/cargo" ] ||
      from_conda_forge "wasm-$version" "rust=$version" "rust-std-$WASM=$version"
    PATH=$TOOLS/wasm-$version/bin:$PATH
  else
    rustup target add $WASM
  fi
}

need_browser() {
  local missing=()
  is_installed chromium || is_installed google-chrome || missing+=(chromium)
  is_installed npm || missing+=(npm)
  [ ${#missing[@]} -gt 0 ] || return 0
  is_installed apt-get || fail "install ${missing[*]}"
  apt-get update
  apt-get install --yes --no-install-recommends "${missing[@]}"
}
