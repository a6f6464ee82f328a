// Serves a built page on the loopback interface, and opens it in headless Chromium.

import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
/** GitHub Pages serves a project's page from a folder, so the tests do too. */
const FOLDER = "/project/";

export async function launch(site) {
  const server = createServer(async ({ url }, response) => {
    const name = url === FOLDER ? "index.html" : basename(url);
    const body = url.startsWith(FOLDER) && (await readFile(join(site, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(body || "Not found");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  const executablePath = execSync("command -v chromium || command -v google-chrome").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return { browser, address: `http://127.0.0.1:${server.address().port}${FOLDER}` };
}
