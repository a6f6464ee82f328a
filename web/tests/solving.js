// Giving the page an input, good or bad.

import assert from "node:assert/strict";
import { Button } from "selenium-webdriver";
import {
  choose, click, clipboard, DICE, DICE_ANSWERS, driver, drop, find, focus, inPage, MARBLE_ANSWERS, MARBLES, MARKUP,
  paste, pastePicture, reload, SAMPLE_ANSWERS, shows, type, until, valueOf, visit,
} from "./visitor.js";

const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

async function refusedAs(what) {
  await shows(".error", new RegExp(`^Expected one game in a line or two, found ${what}$`));
  await shows("#expected h3", "Marble Mania (2018, day 9)", "Dirac Dice (2021, day 21)");
  await shows(".answer");
}

visit("a sample is marked, and the visitor's input outlives a reload", "", async () => {
  await shows(".answer", ...SAMPLE_ANSWERS);
  await shows(".time", /^solved in [\d.]+ .?s$/, /^solved in [\d.]+ .?s$/);
  await reload();
  await shows(".notice", "These answers are a sample's, not yours.");
  await type("#input", DICE);
  await reload();
  await shows(".answer", ...DICE_ANSWERS);
  await shows(".notice");
  await choose("day9.txt", MARBLES);
  await shows(".answer", ...MARBLE_ANSWERS);
  await reload();
  await shows(".answer", ...MARBLE_ANSWERS);
  await click("Copy");
  await until(clipboard, "8317");
});

visit("it shows how an input was read, and doubts bare numbers", "", async () => {
  await type("#input", "125 17");
  await shows(".reading", "Read as 125 players and a last marble of 17.");
  await shows(".notice", /^These two numbers fit the puzzle below\. If they are another day's input/);
  await type("#input", "9 7");
  await shows(".reading", "Read as 9 players and a last marble of 7.", "Read as player 1 on space 9 and player 2 on space 7.");
  await shows(".notice", /fit both puzzles/);
});

visit("a paste replaces the input, wherever the focus is", "", async () => {
  await focus("#input");
  await paste("nonsense");
  await shows("#results h2", "Not read as Marble Mania", "Not read as Dirac Dice");
  await paste(`${MARBLES}\r\n`);
  await shows(".answer", ...MARBLE_ANSWERS);
  await find("h1").click();
  await paste(DICE);
  await shows(".answer", ...DICE_ANSWERS);
  await click("Marble Mania");
  await paste(MARBLES);
  await shows(".answer", ...MARBLE_ANSWERS);
  await click("Dirac Dice");
  await focus("#target");
  await paste(DICE);
  await shows(".answer", ...DICE_ANSWERS);
  assert.equal(await valueOf("#target"), "21");
});

visit("a pasted number is an ordinary edit", "", async () => {
  await type("#input", "10 ");
  await paste("1618");
  await shows(".answer", ...MARBLE_ANSWERS);
  await click("Marble Mania");
  await type("#last", "2");
  await paste("5");
  await shows("#high-score", "32");
});

visit("a middle click beside the box pastes nothing", "", async () => {
  await shows(".answer", ...SAMPLE_ANSWERS);
  await find(".answer").click();
  await driver.actions().move({ origin: await find("h1") }).press(Button.MIDDLE).release(Button.MIDDLE).perform();
  assert.match(await valueOf("#input"), /^431 players/);
  await paste(MARBLES);
  await shows(".answer", ...MARBLE_ANSWERS);
});

visit("dropped text and files replace the input", "", async () => {
  await drop("#input", MARBLES);
  await shows(".answer", ...MARBLE_ANSWERS);
  await drop("footer", DICE, MARKUP);
  await shows(".answer", ...DICE_ANSWERS);
  await shows("#source", `From the file ${MARKUP}.`);
  // This drag begins on the page itself.
  await inPage(() => document.querySelector("footer").dispatchEvent(new DragEvent("dragstart", { bubbles: true })));
  await drop("#input", MARBLES);
  await shows(".answer", ...MARBLE_ANSWERS);
});

visit("files are read as people save them", "", async () => {
  await choose("day21.txt", `\ufeff${DICE.replaceAll("\n", "\r\n")}`);
  await shows(".answer", ...DICE_ANSWERS);
  await choose("day9.txt", Buffer.from(`\ufeff${MARBLES}\r\n`, "utf16le"));
  await shows(".answer", ...MARBLE_ANSWERS);
  assert.equal(await valueOf("#input"), `${MARBLES}\n`);
});

visit("bad input gets the parser's error, and markup stays text", "", async () => {
  await paste("0 players; last marble is worth 25 points");
  await shows(".error", /^Line 1, column 1: at least one player/);
  await paste(MARKUP);
  await shows(".error", /<img src=x/, /<img src=x/);
  await choose("empty.txt", "");
  await shows(".error", /the input is empty/);
});

visit("what is no input is called by its name", "", async () => {
  await pastePicture();
  await refusedAs(process.env.BROWSER === "webkit" ? "a picture or nothing at all" : "a picture");
  for (const [name, bytes, what] of [
    ["saved.txt", "<!DOCTYPE html>\n<html><title>Day 9</title></html>", "a web page"],
    ["screen.png", PNG, "a picture"],
    ["day1.txt", "199\n200\n208\n210\n", "a list of 4 numbers"],
    ["misnamed.txt", PNG, "a picture"],
    ["day6.txt", "3,4,3,1,-2\n", "a list of 5 numbers"],
    ["day5.txt", "47|53\n97|13\n1.5 x 2\n", "a list of 6 numbers"],
    ["link.txt", "https://example.com/2018/day/9/input", "the address of a page or a file"],
    ["copied.txt", "[About] [Events]\n--- Day 9: A Title ---\nA marble.", "the web page that describes a puzzle"],
    ["utf16.txt", Buffer.from("\ufeff<html lang=en>", "utf16le"), "a web page"],
    ["login.txt", "Puzzle inputs differ by user.  Please log in to get your puzzle input.", "Advent of Code's request to log in"],
    ["long.txt", Buffer.alloc(100_001, "x"), "100,001 bytes"],
  ]) {
    await choose(name, bytes);
    await refusedAs(what);
  }
});

visit("a huge paste never reaches the box or a field", "", async () => {
  await inPage(() => addEventListener("input", () => (window.wasInserted = true)));
  for (const [tab, field] of [["Solve", "#input"], ["Marble Mania", "#last"]]) {
    await click(tab);
    await focus(field);
    await paste("1234567\n", 500_000);
    await refusedAs("4,000,000 bytes");
  }
  assert.equal(await valueOf("#input"), "");
  assert.equal(await inPage(() => window.wasInserted), null);
});
