// Switches between the three views, and draws the page whenever a state changes.
//
// Each view's module has:
//   REQUIRED        the settings without which a link does not say which game is meant
//   open(settings)  takes a link's settings, with defaults for the rest, and starts its job
//   settings()      its state, as the settings of a link
//   summary()       its state, in words
//   draw()          puts its state on the screen

import { Address } from "./address.js";
import * as dirac from "./dirac.js";
import { $, copies, keepingFocus } from "./dom.js";
import { faultsOf, readLink, writeLink } from "./link.js";
import * as marble from "./marble.js";
import * as solve from "./solve.js";
import { edit, onChange, page, update } from "./state.js";
import { onTransfer } from "./transfer.js";

const VIEWS = { solve, marble, dirac };
const NAMES = Object.keys(VIEWS);

const linkOf = (view) => writeLink(view, VIEWS[view].settings());
const address = new Address(linkOf);

function draw() {
  const view = VIEWS[page.view];
  for (const name of NAMES) {
    $(`#${name}`).hidden = name !== page.view;
    $(`#tab-${name}`).setAttribute("aria-selected", name === page.view);
    $(`#tab-${name}`).tabIndex = name === page.view ? 0 : -1;
  }
  $("#copy-link").hidden = view === solve;
  keepingFocus(view.draw, $(`#${page.view} .outcome`));

  const faults = page.link ? faultsOf(page.link, view.settings(), view.REQUIRED) : [];
  drawLinkNotice(faults.length ? `${faults.join(" ")} Showing ${view.summary()}.` : "");
  // A damaged link stays in the address, where it can be mended.
  if (faults.length) address.arrive(page.view);
  else address.show(page.view);
}

function drawLinkNotice(text) {
  const notice = $("#link-notice");
  if (notice.textContent === text) return;
  Object.assign(notice, { textContent: text, hidden: !text });
  // A link that differs only after the `#` leaves the page scrolled as it was.
  if (text) notice.scrollIntoView({ block: "nearest" });
}

/** Shows a view, as it was left unless there are `settings`. */
function show(view, settings = VIEWS[view].settings()) {
  VIEWS[view].open(settings);
  edit(page, { view });
  $(`#tab-${view}`).focus();
}

function followAddress() {
  const link = readLink(location.hash, VIEWS);
  address.arrive(link.view);
  VIEWS[link.view].open(link.settings);
  update(page, { view: link.view, link });
}

NAMES.forEach((view, index) => {
  $(`#tab-${view}`).onclick = () => show(view);
  $(`#tab-${view}`).onkeydown = (event) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(NAMES.at(to % NAMES.length));
  };
});
addEventListener("popstate", () => {
  followAddress();
  // What had the focus may be hidden now. The browser restores the scroll position itself.
  $(`#tab-${page.view}`).focus({ preventScroll: true });
});
copies($("#copy-link"), () => new URL(linkOf(page.view), location.href).href);
solve.onPlay(show);
onTransfer((input) => {
  solve.take(input);
  if (page.view !== "solve") show("solve");
});

onChange(draw);
followAddress();
$("nav").hidden = false;
$("#not-started").remove();
