// The view of Dirac Dice: a table of every pair of starts, and the figures of the chosen pair.

import { $, $$, element, grouped, onTyping, showRefusal } from "./dom.js";
import { Job } from "./job.js";
import { remember } from "./link.js";

const TITLES = { chance: "Player 1's chance, in percent", share: "Player 1's share, in percent" };

const job = new Job($("#starts-job"));
const [target, table] = [$("#target"), $("#starts")];
/** The field as it was when the games were started. */
let played;
let spaces = 0;
let chosen = [4, 8];
/** How each pair's game ends, under a key such as "4,8". */
const outcomes = new Map();

const measure = () => $("[name=show]:checked").value;
const cellOf = ([one, two]) => table.rows[one].cells[two];

export function open(link) {
  target.value = link.target ?? target.value;
  chosen = [link.one, link.two].map((start, i) => (/^\d\d?$/.test(start) ? Number(start) : chosen[i]));
  for (const radio of $$("[name=show]")) if (radio.value === link.show) radio.checked = true;
  if (target.value !== played) play();
  paintAll();
}

function play() {
  played = target.value;
  job.start(["starts", played, ...chosen.map(String)], {
    started: () => outcomes.clear(),
    refused: (refusal) => showRefusal("dirac", refusal),
    board(message) {
      if (spaces !== message.spaces) build((spaces = message.spaces));
      showRefusal("dirac");
      paintAll();
    },
    pair(outcome) {
      outcomes.set(String(outcome.starts), outcome);
      job.progress(outcomes.size, spaces ** 2);
      paint(outcome.starts);
      if (String(outcome.starts) === String(chosen)) describe();
    },
  });
}

function build(count) {
  const starts = Array.from({ length: count }, (_, index) => index + 1);
  const heading = (scope, start) => element("th", { scope }, start);
  const cell = (one, two) => element("td", { onclick: () => choose([one, two]) });
  table.replaceChildren(
    element("tr", {}, element("th"), ...starts.map((two) => heading("col", two))),
    ...starts.map((one) =>
      element("tr", {}, heading("row", one), ...starts.map((two) => cell(one, two))),
    ),
  );
}

function choose(starts) {
  chosen = starts;
  paintAll();
  cellOf(chosen).focus();
}

function paintAll() {
  if (spaces) {
    chosen = chosen.map((start) => Math.min(Math.max(start, 1), spaces));
    for (const cell of $$("td", table)) paint([cell.parentNode.rowIndex, cell.cellIndex]);
    describe();
  }
  $("#starts-title").textContent = TITLES[measure()];
  remember({ view: "dirac", target: played, one: chosen[0], two: chosen[1], show: measure() });
}

function paint(starts) {
  const [cell, outcome] = [cellOf(starts), outcomes.get(String(starts))];
  const isChosen = String(starts) === String(chosen);
  cell.tabIndex = isChosen ? 0 : -1;
  cell.setAttribute("aria-selected", isChosen);
  cell.textContent = outcome ? percent(outcome, measure(), 0, 0) : "";
  const lead = outcome ? 2 * outcome[measure()][0] - 1 : 0;
  cell.className = lead < 0 ? "two" : "one";
  cell.style.setProperty("--lead", `${100 * Math.min(Math.abs(lead) / 0.75, 1)}%`);
}

function describe() {
  const outcome = outcomes.get(String(chosen));
  $("#pair-title").textContent = `Player 1 on space ${chosen[0]}, player 2 on ${chosen[1]}`;
  $("#pair").hidden = !outcome;
  $("#pair-missing").hidden = Boolean(outcome);
  if (!outcome) return;
  for (const name of Object.keys(TITLES)) {
    $(`#${name}`).style.setProperty("--one", `${100 * outcome[name][0]}%`);
    $$(`#${name} span`).forEach((label, player) => {
      label.textContent = `Player ${player + 1}: ${percent(outcome, name, player, 2)}%`;
    });
  }
  $$("#wins-one, #wins-two").forEach((count, player) => {
    // Thousands of digits break into lines between their groups.
    const groups = grouped(outcome.wins[player]).split(/\b(?=\d)/);
    count.replaceChildren(...groups.flatMap((group) => [group, element("wbr")]));
  });
  $("#last-turn").textContent = outcome.turns;
}

/** Rounds to 0 or 100 only if one player really wins every universe. */
function percent(outcome, name, player, decimals) {
  const text = (100 * outcome[name][player]).toFixed(decimals);
  const least = 10 ** -decimals;
  if (outcome.wins.includes("0")) return text;
  return { 0: `<${least}`, 100: `>${100 - least}` }[Number(text)] ?? text;
}

table.onkeydown = (event) => {
  const [one, two] = chosen;
  const to = {
    ArrowUp: [one - 1, two],
    ArrowDown: [one + 1, two],
    ArrowLeft: [one, two - 1],
    ArrowRight: [one, two + 1],
    Home: [one, 1],
    End: [one, spaces],
  }[event.key];
  if (!to || event.altKey) return;
  event.preventDefault();
  choose(to);
};
for (const radio of $$("[name=show]")) radio.onchange = paintAll;
onTyping([target], () => open({}));
