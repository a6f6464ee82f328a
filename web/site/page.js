// Starts the page, and switches between its three views.
//
// A view has `open(settings)`, which takes what a link gives and keeps the rest as it is.

import * as dirac from "./dirac.js";
import { $, $$, copies } from "./dom.js";
import { loadModule } from "./job.js";
import { readLink } from "./link.js";
import * as marble from "./marble.js";
import * as solve from "./solve.js";

const VIEWS = { solve, marble, dirac };
const NAMES = Object.keys(VIEWS);

function open({ view, ...settings }) {
  const shown = NAMES.includes(view) ? view : NAMES[0];
  // The keyboard would lose its place in a view that is about to be hidden.
  const left = document.activeElement.closest("[role=tabpanel]");
  for (const name of NAMES) {
    $(`#${name}`).hidden = name !== shown;
    $(`#tab-${name}`).setAttribute("aria-selected", name === shown);
    $(`#tab-${name}`).tabIndex = name === shown ? 0 : -1;
  }
  if (left?.hidden) $(`#tab-${shown}`).focus();
  $("#copy-link").hidden = shown === "solve";
  VIEWS[shown].open(settings);
}

function listen() {
  NAMES.forEach((view, index) => {
    $(`#tab-${view}`).onclick = () => open({ view });
    $(`#tab-${view}`).onkeydown = (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      const next = NAMES.at(to % NAMES.length);
      open({ view: next });
      $(`#tab-${next}`).focus();
    };
    for (const preset of $$(`#${view} [data-settings]`)) {
      const settings = Object.fromEntries(new URLSearchParams(preset.dataset.settings));
      preset.onclick = () => open({ view, ...settings });
    }
  });
  addEventListener("hashchange", () => open(readLink()));
  copies($("#copy-link"), () => location.href);

  // A file may be dropped anywhere, since a near miss would make the browser leave the page.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    open({ view: "solve" });
    solve.solveFile(file);
  });
}

try {
  await loadModule();
  $("#not-started").remove();
  listen();
  open(readLink());
} catch (error) {
  $("#not-started").textContent =
    `The solvers could not be loaded. They need WebAssembly with vector instructions. (${error})`;
}
