// The view that takes an input, and shows its answers or its error.

import { $, $$, copies, duration, element, fromTemplate, onTyping, sentence } from "./dom.js";
import { Job } from "./job.js";
import { follow, remember } from "./link.js";

const PUZZLES = {
  marble: { title: "Marble Mania", date: "2018, day 9" },
  dirac: { title: "Dirac Dice", date: "2021, day 21" },
};

/** Past the module's limit on an input, so that it refuses a huge file that is never read whole. */
const MOST_BYTES_READ = 32 << 20;
/** A text box with more than this makes the page slow. */
const MOST_CHARACTERS_SHOWN = 100_000;

const job = new Job($("#solve-job"));
const [input, results] = [$("#input"), $("#results")];
let hasOpened = false;
let isSample = false;

export function open() {
  remember({ view: "solve" });
  if (hasOpened) return;
  hasOpened = true;
  if (input.value) solveTyped();
  else solveSample($("[data-sample]"));
}

export async function solveFile(file) {
  job.cancel();
  input.value = "";
  setSource(`From the file ${file.name}.`);
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
    solve(bytes, ({ text }) => (input.value = text.length > MOST_CHARACTERS_SHOWN ? "" : text));
  } catch {
    results.replaceChildren();
    showError("This cannot be read", "expected a file, found a folder or something unreadable");
  }
}

function solveSample(button) {
  input.value = button.dataset.sample;
  setSource("This is a sample. Paste your own input over it, or drop a file on the page.", true);
  solve(input.value);
}

function solveTyped() {
  setSource("Paste an input of either puzzle, or drop a file on the page.");
  if (input.value) return solve(input.value);
  job.cancel();
  results.replaceChildren(element("p", { className: "card note" }, "The answers will show here."));
}

function setSource(note, sample = false) {
  $("#source").textContent = note;
  isSample = sample;
}

function solve(bytes, showText) {
  const partOf = ({ puzzle, part }) => $$(`[data-puzzle=${puzzle}] .part`, results)[part - 1];
  job.start(["solve", bytes], {
    text(message) {
      results.replaceChildren();
      showText?.(message);
    },
    refused({ cause }) {
      results.replaceChildren();
      showError("This is not a puzzle input", cause);
    },
    unread: ({ puzzle, cause }) => showError(`Not read as ${PUZZLES[puzzle].title}`, cause),
    puzzle: showPuzzle,
    answer(message) {
      $(".answer", partOf(message)).textContent = message.answer;
      $("button", partOf(message)).hidden = false;
    },
    unsolvable(message) {
      const error = element("p", { className: "error" }, sentence(message.cause));
      $(".answer", partOf(message)).replaceWith(error);
    },
    time(message) {
      $(".time", partOf(message)).textContent = `solved in ${duration(message.milliseconds)}`;
    },
  });
}

function showPuzzle({ puzzle, settings }) {
  const card = fromTemplate("result").firstElementChild;
  card.dataset.puzzle = puzzle;
  $("h2", card).textContent = PUZZLES[puzzle].title;
  $(".date", card).textContent = PUZZLES[puzzle].date;
  for (const part of $$(".part", card)) {
    $("button", part).hidden = true;
    copies($("button", part), () => $(".answer", part).textContent);
  }
  $(".primary", card).onclick = () => follow(`view=${puzzle}&${settings}`);
  if (results.firstChild) {
    results.prepend(element("p", { className: "note" }, "These two numbers fit both puzzles."));
  }
  results.append(card);
}

function showError(title, cause) {
  const error = element("p", { className: "error" }, sentence(cause));
  results.append(element("article", { className: "card" }, element("h2", {}, title), error));
}

onTyping([input], solveTyped);
// A paste replaces the sample, where it would otherwise land in the middle of it.
input.addEventListener("paste", () => isSample && input.select());
input.addEventListener("input", () => (isSample = false));
for (const button of $$("[data-sample]")) button.onclick = () => solveSample(button);
$("#choose").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  if (target.files[0]) solveFile(target.files[0]);
  // Choosing the same file again, once it is mended, has to count as a change.
  target.value = "";
};
