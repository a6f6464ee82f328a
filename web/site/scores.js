// The final scores of a marble game: the winner, a plot, and a table that is shown by the page.

import { $, $$, duration, element, grouped, setDigits, setIdle } from "./dom.js";

const ROWS = 10;
/** With more players than this, a column of the plot spans the scores of several. */
const MOST_COLUMNS = 600;

/** What was last drawn: `scores` and `places` by player, and the players from the winner down. */
let scores = [];
let places = [];
let ranking = [];
let firstRow = 0;

/** Draws the module's `scores` message, or with none, that the game has not ended. */
export function drawScores(final) {
  $("#final").hidden = !final;
  $("#unfinished").hidden = Boolean(final);
  if (!final || final.scores === scores) return;

  ({ scores, places, ranking } = final);
  const [winner, second] = ranking;
  const highScore = scores[winner - 1];
  const verb = places[second - 1] === 1 ? "ties for first" : "wins";
  $("#winner").textContent = highScore === "0" ? "Nobody scores" : `Player ${winner} ${verb} with`;
  setDigits($("#high-score"), grouped(highScore));
  // The browser's clock is too coarse for less.
  const time = final.milliseconds < 1 ? "under 1 ms" : duration(final.milliseconds);
  $("#played-in").textContent = `The whole game took ${time}.`;
  plot();
  arrange();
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
  setDigits($("#plot-top"), `Highest: ${grouped(top)}`);
  setDigits($("#plot-bottom"), `Lowest: ${grouped(bottom)}`);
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
    const cells = [places[player - 1], player].map((number) => element("td", {}, grouped(number)));
    const score = element("td");
    setDigits(score, grouped(scores[player - 1]));
    const className = player === sought() ? "sought" : "";
    return element("tr", { className }, ...cells, score);
  });
  $("#standings tbody").replaceChildren(...rows);
  $("#rows").textContent = `${grouped(row + 1)}–${grouped(end)} of ${grouped(scores.length)}`;
  setIdle($("#earlier"), row === 0);
  setIdle($("#later"), end === scores.length);
}

for (const control of $$("[name=order], #find")) control.oninput = arrange;
$("#earlier").onclick = () => turnTo(firstRow - ROWS);
$("#later").onclick = () => turnTo(firstRow + ROWS);
