// The history, the keyboard, and small screens.

import assert from "node:assert/strict";
import {
  addressIs, click, driver, drop, focus, focusIsOn, go, inPage, Key, MARBLE_ANSWERS, MARBLES, openOnPhone, paste,
  press, reload, scenario, shows, tabTo, type, until, visit,
} from "./visitor.js";

visit("Back and Forward move between the tabs, and take the focus along", "", async () => {
  await paste(MARBLES);
  await click("Play this game");
  await shows("#high-score", "8,317");
  await click("Step");
  await click("Dirac Dice");
  await addressIs("#view=dirac&target=21&one=4&two=8&show=chance");
  await driver.navigate().back();
  await shows("#centre-turn", "Turn 24");
  await focusIsOn("#tab-marble");
  await driver.navigate().back();
  await shows(".answer", ...MARBLE_ANSWERS);
  await focusIsOn("#tab-solve");
  await driver.navigate().forward();
  await shows("#centre-turn", "Turn 24");
});

visit("a held key outlasts the browser's limit on changes of address", "#view=dirac", async () => {
  await shows("#wins-one", /\d/);
  await focus("td[aria-selected=true]");
  // A driver's keys may be too slow to reach the limit, which is 100 in Safari and 200 in Chromium.
  const hold = (...keys) =>
    inPage((keys) => {
      for (let count = 0; count < 211; count++) {
        const key = keys[count % keys.length];
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    }, keys);
  await hold("ArrowDown", "ArrowUp");
  await press(Key.ARROW_LEFT);
  await shows("#pair-title", "Player 1 on space 5, player 2 on 7");
  await click("Solve");
  await addressIs("#view=solve");
  await driver.navigate().back();
  await shows("#pair-title", "Player 1 on space 5, player 2 on 7");
  await focusIsOn("#tab-dirac");
  await hold("ArrowLeft");
  await click("Step");
  await addressIs("#view=marble&players=10&last=1618&turn=24");
});

visit("it works by keyboard", "", async () => {
  await tabTo("#tab-solve");
  await press(Key.ARROW_RIGHT);
  await shows("#centre-turn", "Turn 23");
  await tabTo("#next-score");
  await press(Key.RETURN);
  await shows("#centre-turn", "Turn 46");
  await focus("#tab-marble");
  await press(Key.ARROW_RIGHT);
  await shows("#wins-one", /\d/);
  await tabTo("#starts td");
  await press(Key.ARROW_DOWN, Key.HOME);
  await reload();
  await shows("#pair-title", "Player 1 on space 5, player 2 on 1");
  await type("#target", "4000");
  await shows(".stop", "Stop");
  await press(Key.ESCAPE);
  await tabTo(".again");
  await press(Key.RETURN);
  await shows(".job span", "Working…");
  await focusIsOn(".stop");
});

/** The digits on each line after the first, in the elements that match `selector`. */
function laterLinesOf(selector) {
  return [...document.querySelectorAll(selector)].flatMap((element) => {
    const lines = new Map();
    for (const node of element.childNodes) {
      for (const { 0: digit, index } of node.textContent.matchAll(/\d/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const line = [...range.getClientRects()].at(-1)?.top;
        lines.set(line, (lines.get(line) ?? "") + digit);
      }
    }
    return [...lines.values()].slice(1);
  });
}

scenario("it fits a phone, and long numbers break between groups of digits", async () => {
  const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  async function fits(numbers) {
    await shows(numbers[0], /\d/);
    assert.equal(await inPage(overflow), 0);
    // Large type makes even a game that ends quickly break its numbers.
    await inPage(() => (document.documentElement.style.fontSize = "32px"));
    for (const selector of numbers) {
      const lines = await inPage(laterLinesOf, selector);
      assert.ok(lines.length && lines.every((digits) => digits.length % 3 === 0), `${selector}: ${lines}`);
    }
    await inPage(() => (document.documentElement.style.fontSize = ""));
  }
  await openOnPhone("#view=dirac&target=60&one=4&two=8", 320);
  await fits(["#wins-one", "#wins-two"]);
  await go("view=marble&players=2&last=1e10");
  await fits(["#high-score", "#plot-top", "#standings td:last-child"]);
  await go("view=marble&players=1e5&last=1e9");
  await shows("#rows", "1–10 of 100,000");
  assert.equal(await inPage(overflow), 0);
  await drop("body", "2 players; last marble is worth 100000000 points");
  await fits([".part + .part .answer:not(:empty)"]);
});

scenario("on a phone, progress, Stop and a link's notice are on the screen", async () => {
  const isOnScreen = (selector) => {
    const shown = [...document.querySelectorAll(selector)].find((node) => node.checkVisibility());
    const { top, bottom } = shown.getBoundingClientRect();
    return top > -1 && bottom <= innerHeight;
  };
  for (const link of ["#view=marble&players=441&last=1e15", "#view=dirac&target=4000&one=4&two=8"]) {
    await openOnPhone(link, 360);
    await shows(".job progress, .stop", "", "Stop");
    assert.ok(await inPage(isOnScreen, ".job"), link);
    await inPage(() => scrollTo(0, document.body.scrollHeight));
    assert.ok(await inPage(isOnScreen, ".job"), link);
  }
  await go("view=dirac&target=4000&one=44&two=8");
  await shows("#link-notice", /`one=44`/);
  await until(() => inPage(isOnScreen, "#link-notice"), true);
});

visit("it follows the browser's theme", "", async () => {
  const [isDark, red] = await inPage(() => [
    matchMedia("(prefers-color-scheme: dark)").matches,
    parseInt(getComputedStyle(document.body).backgroundColor.slice("rgb(".length)),
  ]);
  assert.ok(isDark ? red < 50 : red > 200, `found a red of ${red}`);
});
