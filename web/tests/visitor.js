// What a visitor does and sees. PAGE names the folder that `cargo xtask web` wrote, and BROWSER the
// browser. Everything here waits for a condition, and never for a time.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { By, Key } from "selenium-webdriver";
import { launch } from "./browser.js";
import { serve } from "./server.js";

export { Key };
export const MARBLES = "10 players; last marble is worth 1618 points";
export const DICE = "Player 1 starting position: 4\nPlayer 2 starting position: 8\n";
export const MARBLE_ANSWERS = ["8317", "74765078"];
export const DICE_ANSWERS = ["739785", "444356092776315"];
export const SAMPLE_ANSWERS = ["404611", "3383622024"];
export const MARKUP = "<img src=x onerror=alert(1)>";

/** Only a test that fails waits this long. */
const PATIENCE_MS = 120_000;
const POLL_MS = 20;

export const { address, troubles } = await serve(process.env.PAGE);
export const driver = await launch(process.env.BROWSER);
await driver.manage().setTimeouts({ script: PATIENCE_MS });
const files = await mkdtemp(join(tmpdir(), "page-"));
after(async () => {
  await driver.quit();
  await rm(files, { recursive: true });
});

/** Runs a function in the page. */
export const inPage = (script, ...args) => driver.executeScript(script, ...args);

/** A test that starts on another page. It also fails on a script error, or a request to another host. */
export function scenario(name, steps) {
  test(name, async () => {
    troubles.clear();
    await driver.get(`${address}elsewhere.html`);
    await steps();
    assert.equal(await inPage(() => sessionStorage.getItem("faults")), null);
  });
}

/** A test that starts on the page, at `link`. */
export function visit(name, link, steps) {
  scenario(name, async () => {
    await driver.get(address + link);
    await started();
    await steps();
  });
}

export const started = () => until(() => inPage(() => document.querySelector("nav")?.hidden), false);

export async function reload() {
  await driver.navigate().refresh();
  await started();
}

/** Waits until `read` gives what is expected. */
export async function until(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  let found;
  while (!isDeepStrictEqual((found = await read()), expected) && Date.now() < deadline) await setTimeout(POLL_MS);
  assert.deepEqual(found, expected);
}

export function textsOf(selector) {
  return inPage((selector) => {
    const isShown = (node) => node.checkVisibility({ visibilityProperty: true });
    return [...document.querySelectorAll(selector)].filter(isShown).map((node) => node.textContent);
  }, selector);
}

/** Waits until what is visible of `selector` has these texts, each a string or a pattern. */
export function shows(selector, ...expected) {
  const matched = (text, i) => (expected[i]?.test?.(text) ? expected[i] : text);
  return until(async () => (await textsOf(selector)).map(matched), expected);
}

export const valueOf = (selector) => inPage((selector) => document.querySelector(selector).value, selector);
export const addressIs = (link) => until(() => inPage(() => location.hash), link);
export const focusIsOn = (selector) =>
  until(() => inPage((selector) => document.activeElement.matches(selector) || document.activeElement.outerHTML, selector), true);

/** Waits for a visible button or label with this text, and scrolls to it. */
export function control(name) {
  const find = (name) => {
    const isWanted = (node) => node.textContent === name && node.checkVisibility({ visibilityProperty: true });
    const found = [...document.querySelectorAll("button, label")].find(isWanted);
    found?.scrollIntoView({ block: "center" });
    return found;
  };
  return driver.wait(() => inPage(find, name), PATIENCE_MS, `expected a control named ${name}`, POLL_MS);
}

export const find = (selector) => driver.findElement(By.css(selector));
export const click = async (name) => (await control(name)).click();
export const go = (link) => inPage((link) => (location.hash = link), link);
export const press = (...keys) => driver.actions().sendKeys(...keys).perform();
const pressControl = (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
export const focus = (selector) => inPage((selector) => document.querySelector(selector).focus(), selector);

/** Types over what a field has. */
export async function type(selector, text) {
  await focus(selector);
  await pressControl("a");
  await press(text.replaceAll("\n", Key.RETURN));
}

export async function tabTo(selector) {
  for (let tabs = 0; tabs < 30; tabs++) {
    await press(Key.TAB);
    if (await inPage((selector) => document.activeElement.matches(selector), selector)) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

/** Puts `text`, so many `times` over, on the real clipboard, and presses Ctrl+V. */
export async function paste(text, times = 1) {
  await inPage((text, times) => {
    // A browser lets a page copy only in answer to a key or a click.
    const copy = (event) => {
      event.preventDefault();
      window.copied = navigator.clipboard.writeText(text.repeat(times));
    };
    addEventListener("keydown", copy, { once: true });
  }, text, times);
  await press("x");
  await inPage(() => window.copied);
  await pressControl("v");
}

/** Puts a picture on the real clipboard, and presses Ctrl+V. */
export async function pastePicture() {
  await inPage(() => {
    const picture = new Promise((resolve) => document.createElement("canvas").toBlob(resolve));
    const copy = () => (window.copied = navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]));
    document.querySelector("h1").addEventListener("click", copy, { once: true });
  });
  await find("h1").click();
  await inPage(() => window.copied);
  await pressControl("v");
}

/** The text on the real clipboard. The page does not see it being pasted. */
export async function clipboard() {
  await inPage(() => {
    window.pasted = new Promise((resolve) => {
      const read = (event) => {
        event.stopImmediatePropagation();
        event.preventDefault();
        resolve(event.clipboardData.getData("text/plain"));
      };
      addEventListener("paste", read, { once: true, capture: true });
    });
  });
  await pressControl("v");
  return inPage(() => window.pasted);
}

export async function choose(name, bytes) {
  await writeFile(join(files, name), bytes);
  await find("#file").sendKeys(join(files, name));
}

/** WebDriver cannot drag from outside the window, so this makes the event. With a `name`, it has a file. */
export async function drop(selector, text, name) {
  const isTaken = await inPage((selector, text, name) => {
    const dataTransfer = new DataTransfer();
    if (name) dataTransfer.items.add(new File([text], name));
    else dataTransfer.setData("text/plain", text);
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    return !document.querySelector(selector).dispatchEvent(event);
  }, selector, text, name);
  assert.ok(isTaken, "the browser was left to handle the drop");
}

/** Opens the page at `link` on a screen of this width, and as high as a small phone's. */
export async function openOnPhone(link, width) {
  await driver.get(`${address}frame.html`);
  await inPage((src, width) => {
    const frame = Object.assign(document.querySelector("iframe"), { src, width, height: 560 });
    return new Promise((resolve) => (frame.onload = () => resolve()));
  }, address + link, width);
  await driver.switchTo().frame(0);
  await started();
}
