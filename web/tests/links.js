// Following links, and copying them.

import assert from "node:assert/strict";
import {
  address, addressIs, click, clipboard, go, inPage, MARKUP, reload, shows, type, until, visit,
} from "./visitor.js";

visit("a damaged link is read where that is clear", "", async () => {
  for (const [index, link] of [
    "view=marble&amp;players=9&amp;last=200&amp;turn=150",
    "view=marble&players=9&last=200&turn=151)",
    "view=marble&players=9&last=200&turn=152%22%3E.",
    "view%3Dmarble%26players%3D9%26last%3D200%26turn%3D153",
    "View=Marble&Players=9&last=200&turn=0154&",
    "players=9&last=200&turn=155",
  ].entries()) {
    await go(link);
    await shows("#centre-turn", `Turn ${150 + index}`);
    await shows(".notice");
    await addressIs(`#view=marble&players=9&last=200&turn=${150 + index}`);
  }
});

visit("any other says what was not read, and what is shown", "", async () => {
  const marble = "Showing Marble Mania with 9 players and a last marble of";
  const dirac = "Showing Dirac Dice to 21, with player 1 on space";
  for (const [link, notice] of [
    ["view=dirac&target=21&one=44&two=0", `Could not read \`one=44\` and \`two=0\` in the link. ${dirac} 10 and player 2 on 1.`],
    ["view=dirac&target=21&one=1&two=x&show=sh", `Could not read \`two=x\` and \`show=sh\` in the link. ${dirac} 1 and player 2 on 8.`],
    ["view=dirac&target=21", `The link has no \`one\` or \`two\`. ${dirac} 4 and player 2 on 8.`],
    ["view=marble&players=9&last=25&turn=999", `Could not read \`turn=999\` in the link. ${marble} 25, at turn 25.`],
    ["view=marble&players=9&la", `Could not read \`la\` in the link. The link has no \`last\`. ${marble} 1618, at turn 23.`],
    ["view=marble&players=8&players=9&last=25", `Could not read \`players=8\` in the link. ${marble} 25, at turn 23.`],
    ["view=marbel&players=9&last=25", `Could not read \`view=marbel\` in the link. ${marble} 25, at turn 23.`],
    ["view=marble&players=x", "The link has no `last`. Showing the Marble Mania tab."],
    ["view=marbel", "Could not read `view=marbel` in the link. Showing the Solve tab."],
    ["view=__proto__&%=%", "Could not read `view=__proto__` and `%=%` in the link. Showing the Solve tab."],
    [`x=${MARKUP}&y`, `Could not read \`x=${MARKUP}\` and \`y\` in the link. Showing the Solve tab.`],
  ]) {
    await go(link);
    await shows("#link-notice", notice);
  }
});

visit("a damaged link stays in the address until the visitor moves on", "#view=marble&players=9&la", async () => {
  await shows("#centre-turn", "Turn 23");
  await reload();
  await shows("#link-notice", /`la`.*turn 23/);
  await addressIs("#view=marble&players=9&la");
  await click("Step");
  await shows("#link-notice");
  await addressIs("#view=marble&players=9&last=1618&turn=24");
});

visit("a link copied during Play has the turn on the screen", "#view=marble&players=9&last=200&turn=0", async () => {
  await inPage(() => {
    const note = () => (window.turnCopied = document.querySelector("#centre-turn").textContent.slice("Turn ".length));
    document.querySelector("#copy-link").addEventListener("click", note);
  });
  await click("Play");
  await shows("#centre-turn", /^Turn (?!1$)/);
  await click("Copy a link to this game");
  await until(clipboard, `${address}#view=marble&players=9&last=200&turn=${await inPage(() => window.turnCopied)}`);
});

visit("a link copied just after typing has what was typed", "#view=dirac", async () => {
  await shows("#wins-one", "444,356,092,776,315");
  // No driver is quick enough to be sure of clicking before the new game starts.
  await inPage(() => {
    addEventListener("input", () => {
      document.querySelector("#copy-link").click();
      window.isOldGameShown = document.querySelector("#wins-one").checkVisibility();
    });
  });
  await type("#target", "9");
  await until(clipboard, `${address}#view=dirac&target=9&one=4&two=8&show=chance`);
  assert.equal(await inPage(() => window.isOldGameShown), false);
});
