// The view of Marble Mania: its settings, and the controls that move through the turns.

import { drawCircle } from "./circle.js";
import { $, element, grouped, setIdle, setText } from "./dom.js";
import { drawFields, onFields } from "./fields.js";
import { Job } from "./job.js";
import { drawScores } from "./scores.js";
import { edit, page, update } from "./state.js";

export const REQUIRED = ["players", "last"];
/** With more players than this, only those who have scored are listed beside the circle. */
const MOST_PLAYERS_LISTED = 12;

const state = {
  /** The fields, as typed. */
  players: undefined,
  last: undefined,
  /** Until a link or the visitor chooses a turn, the first one that scores is shown. */
  turn: undefined,
  isPlaying: false,
  /** What the module has said about this game. */
  refusal: undefined,
  game: undefined,
  final: undefined,
};

const job = new Job($("#marble"), async (run) => {
  const fields = [state.players, state.last];
  await run(["turns", ...fields], {
    refused: (refusal) => update(state, { refusal }),
    turns: (game) => update(state, { game }),
  });
  if (state.game) await run(["scores", ...fields], { scores: (final) => update(state, { final }) });
});

export function open({ players = "10", last = "1618", turn }) {
  setGame({ players, last });
  Object.assign(state, { turn: /^\d{1,15}$/.test(turn) ? Number(turn) : undefined, isPlaying: false });
}

/** Forgets all about the game before, unless it is the same one. */
function setGame({ players = state.players, last = state.last }, delay) {
  if (players === state.players && last === state.last) return;
  const unknown = { turn: undefined, refusal: undefined, game: undefined, final: undefined };
  Object.assign(state, { players, last, isPlaying: false, ...unknown });
  job.start(delay);
}

export function settings() {
  const { players, last } = state;
  const turn = shownTurn();
  return turn === undefined ? { players, last } : { players, last, turn };
}

export function summary() {
  if (!state.game) return "the Marble Mania tab";
  const { players, last } = state.game;
  const plural = players === 1 ? "" : "s";
  return `Marble Mania with ${players} player${plural} and a last marble of ${last}, at turn ${shownTurn()}`;
}

const lastTurn = () => state.game.turns.length - 1;
const shownTurn = () => (state.game ? Math.min(state.turn ?? nextScore(0), lastTurn()) : state.turn);

function nextScore(after) {
  const scoring = state.game.turns.find(({ marble, removed }) => marble > after && removed !== null);
  return scoring?.marble ?? lastTurn();
}

export function draw() {
  drawFields("marble", state);
  drawScores(state.final);
  setText($("#play"), state.isPlaying ? "Pause" : "Play");
  $("#story").setAttribute("aria-live", state.isPlaying ? "off" : "polite");
  $("#turns").classList.toggle("unknown", !state.game);
  if (state.game) drawTurn(shownTurn());
}

function drawTurn(turn) {
  const { turns, last } = state.game;
  const now = turns[turn];
  Object.assign($("#turn"), { max: lastTurn(), value: turn });
  setIdle($("#back"), turn === 0);
  setIdle($("#step"), turn === lastTurn());
  setIdle($("#next-score"), turn === lastTurn());
  drawCircle(now, lastTurn());
  setText($("#story"), story(now));
  setText($("#circle-text"), now.circle.map((m) => (m === now.current ? `(${m})` : m)).join(" "));
  $("#so-far").replaceChildren(...scoresSoFar(now));
  $("#traced").hidden = String(lastTurn()) === last;
  setText($("#traced"), `The circle shows the first ${lastTurn()} of ${grouped(last)} turns.`);
}

function story({ player, marble, removed, score }) {
  if (!player) return "The circle starts with marble 0.";
  if (removed === null) return `Player ${player} places marble ${marble}.`;
  return `Player ${player} keeps marble ${marble} and removes marble ${removed}. Their score is now ${score}.`;
}

function scoresSoFar(now) {
  const { game } = state;
  const listsAll = game.players <= MOST_PLAYERS_LISTED;
  const scores = new Map(Array.from({ length: listsAll ? game.players : 0 }, (_, i) => [i + 1, "0"]));
  for (const { player, removed, score } of game.turns.slice(0, now.marble + 1)) {
    if (removed !== null) scores.set(player, score);
  }
  return Array.from(scores, ([player, score]) => {
    const item = element("li", {}, element("span", {}, `P${player}`), " ", element("b", {}, score));
    item.classList.toggle("playing", player === now.player);
    item.classList.toggle("scoreless", score === "0");
    return item;
  });
}

let timer;

function playNextTurn() {
  clearTimeout(timer);
  const turn = shownTurn() < lastTurn() ? shownTurn() + 1 : 0;
  edit(state, { turn, isPlaying: turn < lastTurn() });
  // A turn that scores has more to look at.
  const pause = Number($("#pace").value) + (state.game.turns[turn].removed === null ? 0 : 700);
  timer = setTimeout(() => state.isPlaying && page.view === "marble" && playNextTurn(), pause);
}

const goTo = (turn) => edit(state, { turn: Math.max(turn, 0), isPlaying: false });

$("#back").onclick = () => goTo(shownTurn() - 1);
$("#step").onclick = () => goTo(shownTurn() + 1);
$("#next-score").onclick = () => goTo(nextScore(shownTurn()));
$("#play").onclick = () => (state.isPlaying ? goTo(shownTurn()) : playNextTurn());
$("#turn").oninput = ({ target }) => goTo(target.valueAsNumber);
onFields("marble", (fields, delay) => {
  setGame(fields, delay);
  edit(state);
});
