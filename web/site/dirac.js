// The view of Dirac Dice: a table of every pair of starts, and the figures of the chosen pair.

import { $, $$, element, grouped, setDigits, setText } from "./dom.js";
import { drawFields, onFields } from "./fields.js";
import { Job } from "./job.js";
import { edit, update } from "./state.js";

export const REQUIRED = ["target", "one", "two"];
const TITLES = { chance: "Player 1's chance, in percent", share: "Player 1's share, in percent" };

const state = {
  /** The field, as typed. */
  target: undefined,
  /** The pair that was asked for, which may be off the board. */
  starts: [],
  /** A key of `TITLES`. */
  show: undefined,
  /** What the module has said. `outcomes` has each pair's, under a key such as "4,8". */
  refusal: undefined,
  spaces: undefined,
  outcomes: {},
};

const job = new Job($("#dirac"), async (run) => {
  await run(["board", state.target], {
    refused: (refusal) => update(state, { refusal }),
    board: ({ spaces }) => update(state, { spaces }),
  });
  if (state.refusal) return;
  for (let pair = nextPair(); pair; pair = nextPair()) {
    job.progress(Object.keys(state.outcomes).length, state.spaces ** 2);
    await run(["pair", state.target, ...pair.map(String)], {
      pair: (outcome) => update(state.outcomes, { [pair]: outcome }),
    });
  }
});

const table = $("#starts");
const cellOf = ([one, two]) => table.rows[one].cells[two];
const everySpace = () => Array.from({ length: state.spaces }, (_, index) => index + 1);
const everyPair = () => everySpace().flatMap((one) => everySpace().map((two) => [one, two]));
/** The chosen pair goes first, since a high target takes long. */
const nextPair = () => [chosen(), ...everyPair()].find((pair) => !state.outcomes[pair]);
const chosen = () => state.starts.map((start) => Math.min(Math.max(start, 1), state.spaces ?? start));

export function open({ target = "21", one, two, show = "" }) {
  const startOf = (text, otherwise) => (/^\d{1,15}$/.test(text) ? Number(text) : otherwise);
  state.starts = [startOf(one, 4), startOf(two, 8)];
  state.show = Object.keys(TITLES).find((name) => name === show.toLowerCase()) ?? "chance";
  setTarget(target);
}

/** Forgets the games to the target before, unless it is the same one. */
function setTarget(target, delay) {
  if (target === state.target) return;
  Object.assign(state, { target, refusal: undefined, outcomes: {} });
  job.start(delay);
}

export function settings() {
  const [one, two] = chosen();
  return { target: state.target, one, two, show: state.show };
}

export function summary() {
  if (state.refusal || !state.spaces) return "the Dirac Dice tab";
  const [one, two] = chosen();
  return `Dirac Dice to ${state.target}, with player 1 on space ${one} and player 2 on ${two}`;
}

export function draw() {
  drawFields("dirac", state);
  $(`[name=show][value=${state.show}]`).checked = true;
  setText($("#starts-title"), TITLES[state.show]);
  drawChosen();
  if (!state.spaces) return;
  if (!table.rows.length) buildTable();
  everyPair().forEach(drawCell);
}

function buildTable() {
  const heading = (scope, start) => element("th", { scope }, start);
  const cell = (one, two) => element("td", { onclick: () => choose([one, two]) });
  table.append(
    element("tr", {}, element("th"), ...everySpace().map((two) => heading("col", two))),
    ...everySpace().map((one) =>
      element("tr", {}, heading("row", one), ...everySpace().map((two) => cell(one, two))),
    ),
  );
}

function drawCell(pair) {
  const [cell, outcome] = [cellOf(pair), state.outcomes[pair]];
  const isChosen = String(pair) === String(chosen());
  cell.tabIndex = isChosen ? 0 : -1;
  cell.setAttribute("aria-selected", isChosen);
  setText(cell, outcome ? percent(outcome, state.show, 0, 0) : "");
  const lead = outcome ? 2 * outcome[state.show][0] - 1 : 0;
  cell.className = lead < 0 ? "two" : "one";
  cell.style.setProperty("--lead", `${100 * Math.min(Math.abs(lead) / 0.75, 1)}%`);
}

function drawChosen() {
  const [one, two] = chosen();
  const outcome = state.outcomes[chosen()];
  setText($("#pair-title"), `Player 1 on space ${one}, player 2 on ${two}`);
  $("#pair").hidden = !outcome;
  $("#pair-missing").hidden = Boolean(outcome);
  if (!outcome) return;
  for (const name of Object.keys(TITLES)) {
    $(`#${name}`).style.setProperty("--one", `${100 * outcome[name][0]}%`);
    $$(`#${name} span`).forEach((label, player) => {
      setText(label, `Player ${player + 1}: ${percent(outcome, name, player, 2)}%`);
    });
  }
  $$("#wins-one, #wins-two").forEach((count, player) => setDigits(count, grouped(outcome.wins[player])));
  setText($("#last-turn"), String(outcome.turns));
}

/** Rounds to 0 or 100 only if one player really wins every universe. */
function percent(outcome, name, player, decimals) {
  const text = (100 * outcome[name][player]).toFixed(decimals);
  const least = 10 ** -decimals;
  if (outcome.wins.includes("0")) return text;
  return { 0: `<${least}`, 100: `>${100 - least}` }[Number(text)] ?? text;
}

function choose(starts) {
  edit(state, { starts });
  cellOf(chosen()).focus();
}

table.onkeydown = (event) => {
  const [one, two] = chosen();
  const to = {
    ArrowUp: [one - 1, two],
    ArrowDown: [one + 1, two],
    ArrowLeft: [one, two - 1],
    ArrowRight: [one, two + 1],
    Home: [one, 1],
    End: [one, state.spaces],
  }[event.key];
  if (!to || event.altKey || event.metaKey) return;
  event.preventDefault();
  choose(to);
};
for (const radio of $$("[name=show]")) radio.onchange = () => edit(state, { show: radio.value });
onFields("dirac", ({ target }, delay) => {
  setTarget(target, delay);
  edit(state);
});
