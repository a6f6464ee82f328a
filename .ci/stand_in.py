"""A stand-in for the site, on loopback, with one invented puzzle. It prints its address."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

INPUT = "4000 300 20 1\n"
ANSWERS = ["4321", "4000"]
PARTS = [
    "<h2>--- Day 2: Sum Up ---</h2><p>The sacks are weighed. For example:</p>"
    "<pre><code>700 60 5\n</code></pre><p>In this example they weigh <code><em>765</em></code>.</p>"
    "<p><em>What do the sacks weigh?</em></p>",
    "<h2>--- Part Two ---</h2><p>In the same example, the heaviest weighs <code><em>700</em></code>.</p>"
    "<p><em>What does the heaviest sack weigh?</em></p>",
]


class Site(BaseHTTPRequestHandler):
    solved = 0

    def do_GET(self):
        parts = (f'<article class="day-desc">{part}</article>' for part in PARTS[: Site.solved + 1])
        self.reply(INPUT if self.path.endswith("/input") else f"<main>{''.join(parts)}</main>")

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        is_right = form["answer"] == [ANSWERS[Site.solved]]
        Site.solved += is_right
        self.reply(f"<article>That's {'' if is_right else 'not '}the right answer.</article>")

    def reply(self, text):
        self.send_response(200)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


server = HTTPServer(("127.0.0.1", 0), Site)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
