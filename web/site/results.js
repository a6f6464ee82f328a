// Draws what the Solve view knows of its input: how it was read, and its answers or its error.

import { $, $$, copies, duration, fromTemplate, sentence, setDigits, setText } from "./dom.js";

const PUZZLES = {
  marble: { title: "Marble Mania", date: "2018, day 9" },
  dirac: { title: "Dirac Dice", date: "2021, day 21" },
};

const cards = Object.entries(PUZZLES).map(([name, { title, date }]) => {
  const [unread, solved] = fromTemplate("result").children;
  $("h2", unread).textContent = `Not read as ${title}`;
  $("h2", solved).textContent = title;
  $(".date", solved).textContent = date;
  for (const part of $$(".part", solved)) copies($("button", part), () => $(".answer", part).textContent);
  $("#expected").before(unread, solved);
  return { name, unread, solved };
});

/** Calls `action(view, settings)` when the visitor wants to play the input's game. */
export function onPlay(action) {
  for (const { name, solved } of cards) {
    $(".primary", solved).onclick = () =>
      action(name, Object.fromEntries(new URLSearchParams(solved.dataset.settings)));
  }
}

export function drawResults({ isSample, refusal, puzzles }) {
  const known = Object.values(puzzles);
  const read = known.filter(({ reading }) => reading);
  $("#no-answers").hidden = Boolean(refusal || known.length);
  $("#sample-notice").hidden = !(isSample && read.length);
  $("#guess-notice").hidden = read.every(({ named }) => named);
  const fit = read.length > 1 ? "both puzzles" : "the puzzle below";
  setText($("#guess-notice"), `These two numbers fit ${fit}. If they are another day's input, these are not its answers.`);
  drawError($("#refusal"), refusal);
  $("#expected").hidden = !refusal && !known.some(({ cause }) => cause);

  for (const { name, unread, solved } of cards) {
    const { cause, reading, parts } = puzzles[name] ?? {};
    drawError(unread, cause);
    solved.hidden = !reading;
    if (!reading) continue;
    solved.dataset.settings = reading.settings;
    setText($(".reading", solved), `Read as ${reading.summary}.`);
    $$(".part", solved).forEach((node, index) => drawPart(node, parts[index]));
  }
}

function drawError(card, cause) {
  card.hidden = !cause;
  if (cause) setText($(".error", card), sentence(cause));
}

function drawPart(node, { answer, cause, milliseconds }) {
  setDigits($(".answer", node), answer ?? "…");
  setText($(".error", node), cause ? sentence(cause) : "");
  setText($(".time", node), milliseconds === undefined ? "" : `solved in ${duration(milliseconds)}`);
  $(".answer", node).hidden = Boolean(cause);
  $(".error", node).hidden = !cause;
  $("button", node).hidden = !answer;
}
