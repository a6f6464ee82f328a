// Slow and broken connections, and long games.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { cut, halved, missing } from "./server.js";
import {
  address, click, control, driver, focusIsOn, inPage, Key, MARBLE_ANSWERS, MARBLES, paste, press,
  SAMPLE_ANSWERS, scenario, shows, started, textsOf, troubles, type, until, visit,
} from "./visitor.js";

/** Holds a file back, and gives the function that lets it through. */
function holdBack(name) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  troubles.set(name, (response, body) => released.then(() => response.end(body)));
  return release;
}

scenario("on a slow connection it says that it is loading, and takes an input", async () => {
  const [releaseScript, releaseSolvers] = ["solve.js", "solvers.wasm"].map(holdBack);
  await driver.get(address);
  await shows("main > *", /^Loading the page…/);
  releaseScript();
  await shows(".job span", "Loading the solvers…");
  await paste(MARBLES);
  releaseSolvers();
  await shows(".answer", ...MARBLE_ANSWERS);
});

scenario("a bad download is blamed on the download, and can be tried again", async () => {
  troubles.set("solvers.wasm", cut);
  await driver.get(address);
  await shows(".job span", "The solvers did not arrive. Check your connection.");
  for (const [trouble, message] of [
    [halved, "The solvers arrived cut short or damaged."],
    [missing, "The server answered 404 for solvers.wasm."],
  ]) {
    troubles.set("solvers.wasm", trouble);
    await click("Run again");
    await shows(".job span", message);
  }
  troubles.clear();
  await click("Run again");
  await shows(".answer", ...SAMPLE_ANSWERS);
});

scenario("so is a script that is cut", async () => {
  troubles.set("solve.js", cut);
  await driver.get(address);
  await shows(".error", "Part of the page did not arrive. Check your connection, and reload.");
});

scenario("a browser without WebAssembly is told so", async () => {
  troubles.set("watch.js", (response, body) => response.end(`${body} delete window.WebAssembly;`));
  await driver.get(address);
  await shows(".job span", /which this browser lacks or has turned off/);
});

test("opened from a file, it asks for a web server", async () => {
  await driver.get(pathToFileURL(join(process.env.PAGE, "index.html")).href);
  await shows(".error", /It needs a web server/);
});

visit("no old answer stays when the worker cannot load", "", async () => {
  await paste("441 players; last marble is worth 10000000000000 points");
  await shows(".reading", /441 players/);
  troubles.set("worker.js", missing);
  await paste(MARBLES);
  await shows(".job span", "The solvers did not arrive. Check your connection.");
  await shows(".answer, .reading");
  troubles.clear();
  await click("Run again");
  await shows(".answer", ...MARBLE_ANSWERS);
});

visit("a double click stops a long game, and the next is exact", "#view=marble&players=441&last=1e15", async () => {
  await click("Step");
  await shows("#centre-turn", "Turn 24");
  await driver.actions().doubleClick(await control("Stop")).perform();
  await press(Key.RETURN);
  await shows(".job span", "Stopped.");
  await shows("#high-score");
  await type("#last", "1e12");
  await shows("#high-score", "64,664,319,691,578,099,069");
});

scenario("Run again keeps the finished squares, and begins with the chosen one", async () => {
  const finished = async () => (await textsOf("#starts td")).flatMap((text, index) => (text ? [index] : []));
  const release = holdBack("worker.js");
  await driver.get(`${address}#view=dirac&target=21&one=1&two=2`);
  await started();
  // The game is stopped each time that a square is filled in, however quick the solver is.
  await inPage(() => {
    const stop = (changes) =>
      changes.some(({ target }) => target.matches("td")) && document.querySelector("#dirac .stop").click();
    new MutationObserver(stop).observe(document.querySelector("#starts"), { childList: true, subtree: true });
  });
  release();
  await until(finished, [1]);
  await inPage(() => document.querySelector("#starts tr:last-child td:last-child").click());
  await shows("#pair-missing", /not been played/);
  await click("Run again");
  await shows("#wins-one", /\d/);
  assert.deepEqual(await finished(), [1, 99]);
});

visit("Run again keeps a finished answer", "", async () => {
  const answers = ["64664319691578099069", "…"];
  await paste("441 players; last marble is worth 1000000000000 points");
  await shows(".answer", ...answers);
  await click("Stop");
  // With no worker, the answer cannot have been worked out again.
  troubles.set("worker.js", missing);
  await click("Run again");
  await shows(".job span", /did not arrive/);
  await shows(".answer", ...answers);
});

scenario("when a game ends, the focus goes from Stop to its result", async () => {
  const release = holdBack("worker.js");
  await driver.get(`${address}#view=marble`);
  await inPage((stop) => stop.focus(), await control("Stop"));
  release();
  await shows("#high-score", "8,317");
  await focusIsOn("#marble h2.outcome");
});
