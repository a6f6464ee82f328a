#!/usr/bin/env python3
"""Records docs/morning.svg: plays the stand-in site's puzzle in tmux, and photographs the screen.

It needs tmux, and contacts only that stand-in, on loopback.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS, SECONDS = 80, 17, 3
COLOURS = {"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341", "36": "#79c0ff", "2": "#9198a1"}
# The day that the README shows.
DAY = re.search(r"```rust\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]


def play(folder):
    """Gives a caption and a screen for each step."""
    target = ROOT / "target"
    subprocess.run(["cargo", "build", "-p", "cargo-december", "--target-dir", target], cwd=ROOT, check=True)
    site = subprocess.Popen([sys.executable, ROOT / ".ci/stand_in.py"], stdout=subprocess.PIPE, text=True)
    (folder / "clock").write_text("1700000000000")
    homes = {name: str(Path.home() / usual) for name, usual in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")]}
    env = {
        **homes,
        **os.environ,
        "PATH": f"{target / 'debug'}{os.pathsep}{os.environ['PATH']}",
        "CARGO_TARGET_DIR": str(target),
        "HOME": str(folder),
        "XDG_CACHE_HOME": "",
        "AOC_BASE_URL": site.stdout.readline().strip(),
        "AOC_CONTACT": "nobody",
        "AOC_SESSION": "0123456789abcdef",
        "AOC_TEST_CLOCK": str(folder / "clock"),
    }
    env.pop("NO_COLOR", None)

    def tmux(*args):
        command = ["tmux", "-u", "-S", folder / "tmux", *args]
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    def once(*texts):
        for _ in range(3000):
            screen = tmux("capture-pane", "-p")
            if all(text in screen for text in texts):
                return tmux("capture-pane", "-p", "-e")
            time.sleep(0.1)
        sys.exit(f"expected {texts}, found:\n{screen}")

    def press(key):
        # `watch` takes keys that follow each other closely for a word.
        time.sleep(1.2)
        tmux("send-keys", key)

    try:
        subprocess.run(["cargo", "december", "init", folder / "advent", "--source", ROOT], env=env, check=True)
        start = "cargo december start 2020/2 --watch"
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), "-c", folder / "advent", start)
        yield f"$ {start}", once("waiting for a save", "sacks")
        library = folder / "advent/crates/day02-sum-up/src/lib.rs"
        library.write_text(re.sub(r"(fn part2\()(.*\n).*", r"\1_\2    None", DAY))
        yield "You write part1, and save.", once("waiting for a save", "4321")
        press("s")
        yield "You press s.", once("Send 4321")
        press("y")
        yield "You press y.", once("Right!", "Part Two", "waiting for a save")
        library.write_text(DAY)
        yield "You write part2, and save.", once("waiting for a save", "4000")
        press("s")
        press("y")
        yield "You press s and y.", once("That completes the day", "waiting for a save")
    finally:
        subprocess.run(["tmux", "-S", folder / "tmux", "kill-server"], check=False)
        site.kill()


def spans(line):
    """`line` as SVG text, with its colours."""
    colour, markup = None, ""
    for codes, text in re.findall(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)", line):
        for code in codes.split(";") if codes else []:
            colour = None if code in ("0", "39") else COLOURS.get(code, colour)
        fill = f' fill="{colour}"' if colour else ""
        markup += f"<tspan{fill}>{html.escape(text)}</tspan>" if text else ""
    return markup


def draw(steps):
    width, height, total = 32 + 8.45 * COLUMNS, 62 + 19 * ROWS, SECONDS * len(steps)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" fill="#e6edf3" xml:space="preserve">'
        "<style>text { font: 14px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; white-space: pre }"
        f" g {{ visibility: hidden; animation: show {total}s step-end infinite }} g:last-of-type {{ visibility: visible }}"
        f" @keyframes show {{ 0% {{ visibility: visible }} {100 / len(steps):.2f}%, 100% {{ visibility: hidden }} }}"
        " @media (prefers-reduced-motion) { g { animation: none } }</style>"
        '<rect width="100%" height="100%" rx="8" fill="#161b22"/><rect width="100%" height="36" rx="8" fill="#30363d"/>'
    )
    for number, (caption, screen) in enumerate(steps):
        yield f'<g style="animation-delay: {SECONDS * number - total}s"><text x="16" y="23">{html.escape(caption)}</text>'
        for row, line in enumerate(screen.splitlines()):
            if spans(line):
                yield f'<text x="16" y="{62 + 19 * row}">{spans(line)}</text>'
        yield "</g>"
    yield "</svg>\n"


with tempfile.TemporaryDirectory() as scratch:
    (ROOT / "docs/morning.svg").write_text("\n".join(draw(list(play(Path(scratch))))))
