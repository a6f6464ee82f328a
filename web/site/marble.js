// The view of Marble Mania: its settings, and the controls that move through the turns.

import { drawCircle } from "./circle.js";
import { $, element, grouped, onTyping, setIdle, showRefusal } from "./dom.js";
import { Job } from "./job.js";
import { remember } from "./link.js";
import { cancelScores, playScores } from "./scores.js";

/** With more players than this, only those who have scored are listed beside the circle. */
const MOST_PLAYERS_LISTED = 12;

// A worker of its own, so that the turns show while a long game is being scored.
const job = new Job($("#turns-job"));
const [players, last, slider] = [$("#players"), $("#last"), $("#turn")];
/** The fields as they were when the game was started. */
let settings = {};
let game;
/** Until a link or the visitor chooses a turn, the first one that scores is shown. */
let turn;
let timer;

export function open(link) {
  players.value = link.players ?? players.value;
  last.value = link.last ?? last.value;
  if (/^\d+$/.test(link.turn)) turn = Number(link.turn);
  pause();
  if (players.value === settings.players && last.value === settings.last) return settle(turn);

  settings = { players: players.value, last: last.value };
  game = undefined;
  save();
  job.start(["turns", players.value, last.value], {
    refused(refusal) {
      cancelScores();
      showRefusal("marble", refusal);
    },
    turns(message) {
      game = message;
      showRefusal("marble");
      const traced = game.turns.length - 1;
      slider.max = traced;
      $("#traced").hidden = String(traced) === game.last;
      $("#traced").textContent = `The circle shows the first ${traced} of ${grouped(game.last)} turns.`;
      settle(turn ?? nextScore(0));
      playScores(settings);
    },
  });
}

function save() {
  remember({ view: "marble", ...settings, ...(turn === undefined ? {} : { turn }) });
}

const lastTurn = () => game.turns.length - 1;

function nextScore(after) {
  return game.turns.find(({ marble, removed }) => marble > after && removed !== null)?.marble ?? lastTurn();
}

/** Shows a turn and puts it in the link. Browsers limit how often a link may change. */
function settle(to) {
  pause();
  if (game) show(to);
  save();
}

function show(to) {
  turn = Math.max(0, Math.min(to, lastTurn()));
  const now = game.turns[turn];
  slider.value = turn;
  setIdle($("#back"), turn === 0);
  setIdle($("#step"), turn === lastTurn());
  setIdle($("#next-score"), turn === lastTurn());
  drawCircle(now, lastTurn());
  $("#story").textContent = story(now);
  $("#circle-text").textContent = now.circle.map((m) => (m === now.current ? `(${m})` : m)).join(" ");
  $("#so-far").replaceChildren(...scoresSoFar(now));
}

function story({ player, marble, removed, score }) {
  if (!player) return "The circle starts with marble 0.";
  if (removed === null) return `Player ${player} places marble ${marble}.`;
  return `Player ${player} keeps marble ${marble} and removes marble ${removed}. Their score is now ${score}.`;
}

function scoresSoFar(now) {
  const listsAll = game.players <= MOST_PLAYERS_LISTED;
  const scores = new Map(Array.from({ length: listsAll ? game.players : 0 }, (_, i) => [i + 1, "0"]));
  for (const { player, removed, score } of game.turns.slice(0, turn + 1)) {
    if (removed !== null) scores.set(player, score);
  }
  return Array.from(scores, ([player, score]) => {
    const item = element("li", {}, element("span", {}, `P${player}`), " ", element("b", {}, score));
    item.classList.toggle("playing", player === now.player);
    item.classList.toggle("scoreless", score === "0");
    return item;
  });
}

function play() {
  show(turn < lastTurn() ? turn + 1 : 0);
  if (turn === lastTurn() || $("#marble").hidden) return settle(turn);
  // A turn that scores has more to look at.
  const pace = Number($("#pace").value);
  timer = setTimeout(play, game.turns[turn].removed === null ? pace : pace + 700);
  $("#play").textContent = "Pause";
  $("#story").setAttribute("aria-live", "off");
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  $("#play").textContent = "Play";
  $("#story").setAttribute("aria-live", "polite");
}

const onClick = (id, action) => ($(id).onclick = () => game && action());
onClick("#back", () => settle(turn - 1));
onClick("#step", () => settle(turn + 1));
onClick("#next-score", () => settle(nextScore(turn)));
onClick("#play", () => (timer ? settle(turn) : play()));
slider.oninput = () => {
  pause();
  if (game) show(slider.valueAsNumber);
};
slider.onchange = save;
onTyping([players, last], () => open({}));
