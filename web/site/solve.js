// The view that takes an input. results.js draws its answers or its error.

import { $, $$, grouped, setText, setValue } from "./dom.js";
import { Job, TYPING_MS } from "./job.js";
import { drawResults } from "./results.js";
import { edit, update } from "./state.js";

export { onPlay } from "./results.js";
export const REQUIRED = [];

/** Far more than an input of either puzzle, and little enough for a text box to stay quick. */
const MOST_BYTES = 100_000;
const MEDIA = { image: "a picture", video: "a video", audio: "a recording" };
/** Its key in `sessionStorage`. GitHub Pages gives all of an owner's projects the same storage. */
const STORED = `input at ${location.pathname}`;

const state = {
  /** What is in the box, and where it came from. */
  text: undefined,
  file: undefined,
  isSample: false,
  /** Why the input is neither puzzle's. */
  refusal: undefined,
  /** What the module has said about each puzzle, by its name. */
  puzzles: {},
};

const job = new Job($("#solve"), async (run, signal) => {
  if (state.refusal || !(state.text || state.file)) return;
  const input = state.text || (await state.file.arrayBuffer().catch(() => undefined));
  signal.throwIfAborted();
  if (!input) return update(state, { refusal: found("a folder, or a file that cannot be read") });

  const addToPart = ({ puzzle, part, ...news }) => update(state.puzzles[puzzle].parts[part - 1], news);
  // What an earlier run finished stays on the screen.
  const addPuzzle = ({ puzzle, ...news }) =>
    update(state.puzzles, { [puzzle]: { parts: [{}, {}], ...state.puzzles[puzzle], ...news } });
  await run(["solve", input], {
    text({ text }) {
      if (state.text) return;
      update(state, { text });
      store();
    },
    refused: ({ cause }) => update(state, { refusal: cause }),
    mistake: (mistake) => update(state, { refusal: found(mistake.found) }),
    unread: addPuzzle,
    puzzle: addPuzzle,
    answer: addToPart,
    unsolvable: addToPart,
    time: addToPart,
  });
});

const found = (what) => `expected one game in a line or two, found ${what}`;
const sampleOf = (button) => ({ text: button.dataset.sample, isSample: true });

export function open() {
  if (state.text === undefined) setInput(stored() ?? sampleOf($("[data-sample]")));
}

/** A link never holds an input. */
export const settings = () => ({});
export const summary = () => "the Solve tab";

/** Replaces the input with a text or a file. */
export function take(input) {
  if (typeof input !== "string") return give({ file: input });
  // WebKit on Linux does not tell a page that the clipboard has a picture.
  if (!input) return give({ refusal: found("a picture or nothing at all") });
  // A text box would change the line ends itself, and then differ from the state.
  give({ text: input.replace(/\r+\n?/g, "\n") });
}

function give(input, delay) {
  setInput(input, delay);
  edit(state);
}

/** Forgets all about the input before. */
function setInput({ text = "", file, isSample = false, refusal }, delay) {
  refusal ??= refusalOf(file ?? new Blob([text]));
  Object.assign(state, { text: refusal ? "" : text, file, isSample, refusal, puzzles: {} });
  store();
  job.start(delay);
}

/** Refuses what need not be read, before it reaches the box. */
function refusalOf({ type, size }) {
  const medium = MEDIA[type.split("/")[0]];
  if (medium) return found(medium);
  if (size <= MOST_BYTES) return undefined;
  return found(type === "text/html" ? "a web page" : `${grouped(size)} bytes`);
}

// A browser that is told to block cookies refuses storage too. A reload then shows the sample, which
// is marked as one.

function store() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify({ text: state.text, isSample: state.isSample }));
  } catch {}
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED));
  } catch {}
}

export function draw() {
  setValue($("#input"), state.text);
  setText($("#source"), source());
  drawResults(state);
}

function source() {
  if (state.file) return `From the file ${state.file.name}.`;
  if (state.isSample) return "This is a sample. Paste your own input, or drop a file on the page.";
  return "Paste an input of either puzzle, or drop a file on the page.";
}

$("#input").oninput = ({ target }) => give({ text: target.value }, TYPING_MS);
for (const button of $$("[data-sample]")) button.onclick = () => give(sampleOf(button));
$("#choose").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => {
  if (target.files[0]) take(target.files[0]);
  // Choosing the same file again, once it is mended, has to count as a change.
  target.value = "";
};
