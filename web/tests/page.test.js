// Uses the page as a visitor does. PAGE names the folder that `cargo xtask web` wrote.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launch } from "./browser.js";

const MARBLES = "10 players; last marble is worth 1618 points";
const DICE = "Player 1 starting position: 4\nPlayer 2 starting position: 8\n";
const MARBLE_ANSWERS = ["8317", "74765078"];
const DICE_ANSWERS = ["739785", "444356092776315"];
const MARKUP = "<img src=x onerror=alert(1)>";
const PATIENCE_MS = 30_000;

const { browser, address } = await launch(process.env.PAGE);
after(() => browser.close());

/** A test of the page at `link`. It also fails on any script error, or request to another host. */
function visit(name, link, steps, options) {
  test(name, async (t) => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    t.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.route((url) => !url.href.startsWith(address), (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    await page.goto(address + link);
    await page.locator("#not-started").waitFor({ state: "detached" });
    await steps(page);
    assert.deepEqual(faults, []);
  });
}

/** Waits until what is visible of `selector` has these texts, each a string or a pattern. */
async function shows(page, selector, ...expected) {
  const deadline = Date.now() + PATIENCE_MS;
  const matched = (text, i) => (expected[i]?.test?.(text) ? expected[i] : text);
  let found;
  do found = (await page.locator(`${selector} >> visible=true`).allTextContents()).map(matched);
  while (!isDeepStrictEqual(found, expected) && Date.now() < deadline);
  assert.deepEqual(found, expected);
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const go = (page, link) => page.evaluate((link) => (location.hash = link), link);
const choose = (page, buffer) => page.setInputFiles("#file", { name: MARKUP, mimeType: "text/plain", buffer });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page, selector) {
  for (let tabs = 0; tabs < 30; tabs++) {
    await press(page, "Tab");
    if (await page.locator(`${selector}:focus-visible`).count()) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

visit("it opens on a solved sample, and tells the puzzles apart", "", async (page) => {
  await shows(page, ".answer", "404611", "3383622024");
  await shows(page, ".time", /^solved in [\d.]+ .?s$/, /^solved in [\d.]+ .?s$/);
  await page.fill("#input", DICE);
  await shows(page, ".answer", ...DICE_ANSWERS);
  await shows(page, "#results h2", "Dirac Dice");
  await page.fill("#input", "9 7");
  await shows(page, "#results h2", "Marble Mania", "Dirac Dice");
});

visit("a paste replaces the sample, and its game can be played", "", async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), `${MARBLES}\r\n`);
  await page.press("#input", "ControlOrMeta+v");
  await shows(page, ".answer", ...MARBLE_ANSWERS);
  await click(page, "Play this game");
  await shows(page, "#high-score", "8,317");
  await page.goBack();
  await shows(page, ".answer", ...MARBLE_ANSWERS);
}, { permissions: ["clipboard-write"] });

visit("files are read as people save them", "", async (page) => {
  await choose(page, Buffer.from(`\ufeff${DICE.replaceAll("\n", "\r\n")}`));
  await shows(page, ".answer", ...DICE_ANSWERS);
  await choose(page, Buffer.from(`\ufeff${MARBLES}\r\n`, "utf16le"));
  await shows(page, ".answer", ...MARBLE_ANSWERS);
  assert.equal(await page.inputValue("#input"), `${MARBLES}\n`);

  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "day21.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, DICE);
  await shows(page, ".answer", ...DICE_ANSWERS);
});

visit("bad input gets the parser's error, and markup stays text", "", async (page) => {
  await page.fill("#input", "0 players; last marble is worth 25 points");
  await shows(page, ".error", /^Line 1, column 1: at least one player/);
  await choose(page, Buffer.from(MARKUP));
  await shows(page, ".error", /<img src=x/, /<img src=x/);
  await shows(page, "#source", `From the file ${MARKUP}.`);
  await choose(page, Buffer.alloc(0));
  await shows(page, ".error", /the input is empty/);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(40 << 20)], "film.mp4"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await shows(page, ".error", /over the limit of 16 MiB/);
  await shows(page, ".answer");
});

visit("the circle moves turn by turn", "#view=marble&players=9&last=25&turn=22", async (page) => {
  await shows(page, "#story", "Player 4 places marble 22.");
  await click(page, "Step");
  await shows(page, "#marbles .removed", "9");
  await shows(page, "#marbles .current", "19");
  await shows(page, "#centre-points", "32 points");
  await shows(page, "#so-far li:not(.scoreless)", "P5 32");
  await page.reload();
  await shows(page, "#centre-turn", "Turn 23");
  await page.selectOption("#pace", "Fast");
  await click(page, "Play");
  await shows(page, "#centre-turn", "Turn 25");
  await shows(page, "#play", "Play");
});

visit("every player's score can be seen", "#view=marble&players=30&last=5,807", async (page) => {
  await shows(page, "#high-score", "37,305");
  await page.getByText("By player").click();
  await click(page, "Next");
  await shows(page, "#standings tbody tr:first-child td:nth-child(2)", "11");
  await page.fill("#find", "30");
  await shows(page, "#rows", "21–30 of 30");
});

visit("a long game can be stopped, and the next is exact", "#view=marble&players=441&last=1e15", async (page) => {
  await shows(page, ".job button", "Stop");
  await click(page, "Step");
  await shows(page, "#centre-turn", "Turn 24");
  await click(page, "Stop");
  await shows(page, ".job span", "Stopped.");
  await shows(page, "#high-score");
  await page.fill("#last", "1e12");
  await shows(page, "#high-score", "64,664,319,691,578,099,069");
});

visit("the dice show each pair of starts", "#view=dirac", async (page) => {
  await shows(page, "#starts td", ...Array(100).fill(/^\d\d$/));
  await shows(page, "#wins-one, #wins-two", "444,356,092,776,315", "341,960,390,180,808");
  await shows(page, "#chance span", "Player 1: 77.60%", "Player 2: 22.40%");
  await page.fill("#target", "1");
  await shows(page, "#starts td", ...Array(100).fill("100"));
  await go(page, "view=dirac&target=100&show=share");
  await shows(page, "#wins-one", "55,038,535,590,428,753,856,514,661,082,323,914,715,870,927,758,485,665,656,548,544,838,675");
  await shows(page, "[aria-selected=true]:is(td)", "52");
});

visit("a bad link names its fault, or falls back", "#view=__proto__&%=%", async (page) => {
  await shows(page, ".answer", "404611", "3383622024");
  for (const [link, cause] of [
    ["marble&players=0", /at least one player/i],
    ["marble&players=-5", /whole number.*`-5`/],
    ["marble&players=5e9", /over the limit.*`5e9`/],
    ["marble&players=9&last=1,5", /whole number.*`1,5`/],
    ["marble&last=2e15", /limit of 10\^15/],
    [`marble&last=${"9".repeat(500)}`, /over the limit, found `9{40}…`/],
    [`dirac&target=${MARKUP}`, /<img src=x/],
    ["dirac&target=", /found nothing/],
    ["dirac&target=1e6", /steps, over the limit/],
  ]) {
    await go(page, `view=${link}`);
    await shows(page, ".error", cause);
  }
  await go(page, "view=dirac&target=21&one=99&two=x&show=x");
  await shows(page, "#pair-title", "Player 1 on space 10, player 2 on 8");
  await go(page, "view=marble&last=25&turn=999");
  await shows(page, "#centre-turn", "Turn 25");
});

visit("it works by keyboard", "", async (page) => {
  await tabTo(page, "#tab-solve");
  await press(page, "ArrowRight");
  await shows(page, "#centre-turn", "Turn 23");
  await tabTo(page, "#next-score");
  await press(page, "Enter");
  await shows(page, "#centre-turn", "Turn 46");
  await tabTo(page, "#tab-marble");
  await press(page, "ArrowRight");
  await tabTo(page, "#starts td");
  await press(page, "ArrowDown", "Home");
  await page.reload();
  await shows(page, "#pair-title", "Player 1 on space 5, player 2 on 1");
  await tabTo(page, "#target");
  await page.keyboard.type("1000\n");
  await shows(page, ".job button", "Stop");
  await press(page, "Escape");
  await shows(page, ".job button", "Run again");
});

visit("it fits a phone, and follows its theme", "", async (page) => {
  for (const [link, figure] of [
    ["view=solve", ".time"],
    ["view=marble&players=1e5&last=1e9", "#high-score"],
    ["view=dirac&target=60", "#wins-one"],
  ]) {
    await go(page, link);
    await page.locator(figure).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, link);
  }
  const red = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
  assert.ok((await red()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await red()) < 50);
}, { viewport: { width: 320, height: 640 }, isMobile: true });
