// Every test of the page, in one process so that they share a browser.

import "./solving.js";
import "./games.js";
import "./links.js";
import "./waiting.js";
import "./getting-around.js";
