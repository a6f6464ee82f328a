// Serves a built page on the loopback interface, and can serve any of its files badly.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
/** GitHub Pages serves a project's page from a folder, so the tests do too. */
const FOLDER = "/project/";

const EXTRAS = {
  "elsewhere.html": "<!doctype html><title>Elsewhere</title><script>sessionStorage.clear()</script>",
  // No browser's window gets as narrow as a phone, but a frame does.
  "frame.html": '<!doctype html><title>Frame</title><body style="margin: 0"><iframe style="border: 0"></iframe>',
  // The page's policy forbids other hosts, so a request to one is reported here too.
  "watch.js": `
    const report = (fault) => (sessionStorage.faults = (sessionStorage.faults ?? "") + fault + "\\n");
    addEventListener("error", ({ message }) => report(message));
    addEventListener("unhandledrejection", ({ reason }) => report(reason));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => report(blockedURI));`,
};

/** Ways to answer a request badly. */
export const missing = (response) => response.writeHead(404).end();
export const halved = (response, body) => response.end(body.subarray(0, body.length / 2));
export function cut(response, body) {
  response.setHeader("content-length", body.length);
  response.write(body.subarray(0, body.length / 2), () => response.destroy());
}

/** Gives the page's `address`, and `troubles`, in which a file's name can be given a bad answer. */
export async function serve(site) {
  const troubles = new Map();
  const server = createServer(async ({ url }, response) => {
    const name = url === FOLDER ? "index.html" : basename(url);
    let body = url.startsWith(FOLDER) && (EXTRAS[name] ?? (await readFile(join(site, name)).catch(() => null)));
    if (!body) return missing(response);
    if (name === "index.html") body = String(body).replace("<script", '<script src="watch.js"></script><script');
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    response.setHeader("cache-control", "no-store");
    if (troubles.has(name)) troubles.get(name)(response, body);
    else response.end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, troubles };
}
