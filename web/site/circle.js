// Draws one turn's circle. Each marble keeps its element, so that CSS can move it between turns.

import { $ } from "./dom.js";

/** The room that a marble takes at full size, and the largest ring, in the picture's units. */
const SLOT = 31;
const MOST_RADIUS = 178;
const LEAST_RADIUS = 112;

const marbles = $("#marbles").children;

/** `highest` is the highest marble that any turn will show. */
export function drawCircle({ player, marble, removed, points, circle, current }, highest) {
  while (marbles.length <= highest) $("#marbles").append(newMarble(marbles.length));
  const { radius, places } = layOut(circle, circle.indexOf(current));
  $("#track").style.transform = `scale(${radius})`;

  const scores = removed !== null;
  // The others wait unseen in the middle, and face the place where the next one will go.
  const middle = { angle: places.get(current).angle, radius: 0, x: 0, y: 12, size: 0 };
  const taken = scores ? { [marble]: ["kept", -38], [removed]: ["removed", 38] } : {};
  [...marbles].forEach((node, number) => {
    if (number in taken) {
      const [kind, x] = taken[number];
      move(node, { ...middle, x, size: 1.6 }, kind);
    } else {
      move(node, places.get(number) ?? middle, number === current ? "current" : "");
    }
  });

  $("#circle").classList.toggle("scores", scores);
  $("#centre-turn").textContent = player ? `Turn ${marble}` : "Before the first turn";
  $("#centre-player").textContent = player ? `Player ${player}` : "Ready";
  $("#centre-points").textContent = scores ? `${points} points` : "";
}

/**
 * Places the marbles clockwise from the top. Once they fill the largest ring, those far from the
 * current one shrink, so that the ones about to be played stay readable.
 */
function layOut(circle, currentAt) {
  const count = circle.length;
  const radius = Math.min(Math.max((count * SLOT * 1.1) / (2 * Math.PI), LEAST_RADIUS), MOST_RADIUS);
  const slots = (2 * Math.PI * radius) / SLOT;
  const nearness = circle.map((_, at) => {
    const distance = Math.min((at - currentAt + count) % count, (currentAt - at + count) % count);
    return Math.min(Math.max((12 - distance) / 4, 0), 1);
  });
  const near = nearness.reduce((sum, each) => sum + each);
  const least = count > slots ? (slots - near) / (count - near) : 1;
  const sizes = nearness.map((each) => least + (1 - least) * each);

  const degreesPerSize = 360 / sizes.reduce((sum, size) => sum + size);
  let used = -sizes[0] / 2;
  const place = (size) => {
    used += size;
    return { angle: (used - size / 2) * degreesPerSize, radius, x: 0, y: 0, size };
  };
  return { radius, places: new Map(circle.map((marble, at) => [marble, place(sizes[at])])) };
}

function move(node, { angle, radius, x, y, size }, kind) {
  node.setAttribute("class", kind);
  node.classList.toggle("tiny", size < 0.6);
  // Turning out and back makes a marble travel round the ring, and keeps its number upright.
  node.style.transform =
    `translate(${x}px, ${y}px) rotate(${angle}deg) translateY(${-radius}px) ` +
    `rotate(${-angle}deg) scale(${size})`;
}

function newMarble(number) {
  const make = (tag) => document.createElementNS($("#circle").namespaceURI, tag);
  const [node, disc, label] = ["g", "circle", "text"].map(make);
  disc.setAttribute("r", SLOT / 2 - 1);
  label.textContent = number;
  node.append(disc, label);
  return node;
}
