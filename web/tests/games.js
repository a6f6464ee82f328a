// Playing the two games.

import { click, find, go, MARKUP, reload, shows, type, visit } from "./visitor.js";

visit("the circle moves turn by turn", "#view=marble&players=9&last=25&turn=22", async () => {
  await shows("#story", "Player 4 places marble 22.");
  await click("Step");
  await shows("#marbles .removed", "9");
  await shows("#marbles .current", "19");
  await shows("#centre-points", "32 points");
  await shows("#so-far li:not(.scoreless)", "P5 32");
  await reload();
  await shows("#centre-turn", "Turn 23");
  await click("Play");
  await shows("#centre-turn", "Turn 25");
  await shows("#play", "Play");
});

visit("every player's score can be seen", "#view=marble&players=30&last=5,807", async () => {
  await shows("#high-score", "37,305");
  await click("By player");
  await click("Next");
  await shows("#standings tbody tr:first-child td:nth-child(2)", "11");
  await type("#find", "30");
  await shows("#rows", "21–30 of 30");
});

visit("equal scores share a place", "#view=marble&players=5&last=46", async () => {
  await shows("#standings td:last-child", "63", "32", "0", "0", "0");
  await shows("#standings td:first-child", "1", "2", "3", "3", "3");
  await click("By player");
  await shows("#standings td:first-child", "1", "3", "2", "3", "3");
});

visit("the dice show each pair of starts", "#view=dirac", async () => {
  await shows("#starts td", ...Array(100).fill(/^\d\d$/));
  await shows("#wins-one, #wins-two", "444,356,092,776,315", "341,960,390,180,808");
  await shows("#chance span", "Player 1: 77.60%", "Player 2: 22.40%");
  await type("#target", "1");
  await shows("#starts td", ...Array(100).fill("100"));
  await click("100");
  await click("Universes");
  await shows("#wins-one", "55,038,535,590,428,753,856,514,661,082,323,914,715,870,927,758,485,665,656,548,544,838,675");
  await shows("td[aria-selected=true]", "52");
  await find("#starts td").click();
  await shows("#pair-title", "Player 1 on space 1, player 2 on 1");
});

visit("a bad setting is refused in place of the game", "", async () => {
  for (const [link, cause] of [
    ["marble&players=0", /at least one player/i],
    ["marble&players=-5", /whole number.*`-5`/],
    ["marble&players=5e9", /over the limit.*`5e9`/],
    ["marble&players=9&last=1,5", /whole number.*`1,5`/],
    ["marble&last=2e15", /limit of 10\^15/],
    [`marble&last=${"9".repeat(500)}`, /over the limit, found `9{40}…`/],
    [`dirac&target=${MARKUP}&one=1`, /<img src=x/],
    ["dirac&target=", /found nothing/],
    ["dirac&target=0", /^Expected a target of 1 to \d+, found 0$/],
    ["dirac&target=5000", /^Expected a target of 1 to \d+, found 5000$/],
    ["dirac&target=1e6", /^Expected a target of 1 to \d+, found 1000000$/],
  ]) {
    await go(`view=${link}`);
    await shows(".error", cause);
    await shows("#marble-game, #dirac-game");
  }
});
