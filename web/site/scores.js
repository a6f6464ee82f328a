// The final scores of a marble game: the winner, a plot, and a table that is shown by the page.

import { $, $$, duration, element, grouped, setIdle } from "./dom.js";
import { Job } from "./job.js";

const ROWS = 10;
/** With more players than this, a column of the plot spans the scores of several. */
const MOST_COLUMNS = 600;

const job = new Job($("#scores-job"));
/** `scores` is by player, and `ranking` has the players from the winner down. */
let scores = [];
let ranking = [];
let firstRow = 0;

export function playScores({ players, last }) {
  const hide = () => ($("#final").hidden = true);
  job.start(["scores", players, last], { slow: hide, stopped: hide, scores: show });
}

export function cancelScores() {
  job.cancel();
  $("#final").hidden = true;
}

function show(message) {
  ({ scores, ranking } = message);
  const [winner, second] = ranking;
  const highScore = scores[winner - 1];
  const verb = scores[second - 1] === highScore ? "ties for first" : "wins";
  $("#winner").textContent = highScore === "0" ? "Nobody scores" : `Player ${winner} ${verb} with`;
  $("#high-score").textContent = grouped(highScore);
  // The browser's clock is too coarse for less.
  const time = message.milliseconds < 1 ? "under 1 ms" : duration(message.milliseconds);
  $("#played-in").textContent = `The whole game took ${time}.`;
  plot();
  arrange();
  $("#final").hidden = false;
}

function plot() {
  const [top, bottom] = [ranking[0], ranking.at(-1)].map((player) => BigInt(scores[player - 1]));
  // The scores of a long game differ only in digits that a float would lose.
  const depth = (score) => (top > bottom ? Number(top - BigInt(score)) / Number(top - bottom) : 0.5);
  const columns = Math.min(scores.length, MOST_COLUMNS);
  const firstOf = (column) => Math.ceil((column * scores.length) / columns);
  const mark = (column, depths) =>
    `M${(column + 0.5) / columns} ${Math.min(...depths)}V${Math.max(...depths) + 1e-4}`;

  const marks = Array.from({ length: columns }, (_, column) =>
    mark(column, scores.slice(firstOf(column), firstOf(column + 1)).map(depth)),
  );
  const winnersColumn = Math.floor(((ranking[0] - 1) * columns) / scores.length);
  $("#plot-scores").setAttribute("d", marks.join(""));
  $("#plot-winner").setAttribute("d", mark(winnersColumn, [depth(top)]));
  $("#plot").classList.toggle("crowded", columns > 60);
  $("#plot-top").textContent = `Highest: ${grouped(top)}`;
  $("#plot-bottom").textContent = `Lowest: ${grouped(bottom)}`;
  $("#plot-players").textContent = `Players 1 to ${grouped(scores.length)} →`;
}

const isByRank = () => $("[name=order]:checked").value === "rank";
const sought = () => Number($("#find").value.replaceAll(",", ""));

/** Goes to the page of the player who is sought, or else to the first. */
function arrange() {
  const place = ranking.indexOf(sought());
  const row = isByRank() ? place : sought() - 1;
  turnTo(place < 0 ? 0 : row - (row % ROWS));
  const isMissing = place < 0 && $("#find").value.trim() !== "";
  $("#find").setAttribute("aria-invalid", isMissing);
  if (isMissing) $("#rows").textContent = `The players are 1 to ${grouped(scores.length)}.`;
}

function turnTo(row) {
  if (row < 0 || row >= scores.length) return;
  firstRow = row;
  const end = Math.min(row + ROWS, scores.length);
  const rows = Array.from({ length: end - row }, (_, offset) => {
    const player = isByRank() ? ranking[row + offset] : row + offset + 1;
    const cells = [ranking.indexOf(player) + 1, player, scores[player - 1]];
    const className = player === sought() ? "sought" : "";
    return element("tr", { className }, ...cells.map((cell) => element("td", {}, grouped(cell))));
  });
  $("#standings tbody").replaceChildren(...rows);
  $("#rows").textContent = `${grouped(row + 1)}–${grouped(end)} of ${grouped(scores.length)}`;
  setIdle($("#earlier"), row === 0);
  setIdle($("#later"), end === scores.length);
}

for (const control of $$("[name=order], #find")) control.oninput = arrange;
$("#earlier").onclick = () => turnTo(firstRow - ROWS);
$("#later").onclick = () => turnTo(firstRow + ROWS);
