# shellcheck shell=bash
# Builds the page in web/, and drives it in Chromium, Firefox and WebKit.

readonly WASM=wasm32-unknown-unknown

check_web() {
  local page=$scratch/page browser
  if ! has day09-marble || ! has day21-dirac; then return; fi
  need_wasm
  need_browsers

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
  for browser in chromium firefox webkit; do
    echo "==> the page in $browser, at $SECONDS s"
    # A display of its own keeps the tests off the desktop and its clipboard.
    PAGE=$page BROWSER=$browser GDK_BACKEND=x11 xvfb-run --auto-servernum --server-args='-screen 0 1280x1100x24' \
      node --test --test-reporter=spec web/tests/page.test.js
  done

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

# The packages have Debian's names. A stock GitHub runner lacks only WebKit's, which Ubuntu shares.
need_browsers() {
  local missing=() as_root=()
  is_installed chromedriver || missing+=(chromium chromium-driver)
  is_installed firefox || is_installed firefox-esr || missing+=(firefox-esr)
  is_installed WebKitWebDriver || missing+=(webkit2gtk-driver)
  is_installed xvfb-run || missing+=(xvfb)
  is_installed xauth || missing+=(xauth)
  is_installed npm || missing+=(npm)
  if [ ${#missing[@]} -gt 0 ]; then
    is_installed apt-get || fail "install ${missing[*]}"
    [ "$EUID" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install --yes --no-install-recommends "${missing[@]}"
  fi

  # Debian has no package of Firefox's driver.
  PATH=$PATH:$TOOLS/geckodriver/bin
  if is_installed geckodriver; then return; fi
  is_installed micromamba || fail 'install geckodriver, or micromamba'
  from_conda_forge geckodriver geckodriver
}
