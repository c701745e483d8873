"""Servers on loopback for tests and benchmarks, and many clients at once."""

import itertools
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"


@contextmanager
def served(*options):
    """Run `wn-homonymy serve`, and yield its address and process."""
    command = [sys.executable, "-m", "wn_homonymy", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+/", process.stdout.readline())[0], process
        finally:
            process.terminate()


@contextmanager
def file_host(folder):
    """A plain file host. Yields its address, and the list of the requests that it gets."""
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def send_error(self, code, *_):
            """As GitHub Pages does, with the `404.html` of the site in the first folder of the path."""
            page = Path(folder, self.path.split("/")[1], "404.html")
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.read_bytes() if page.is_file() else b"")

        def log_message(self, *_):
            requests.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", requests
        finally:
            server.shutdown()


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # of each right answer
    stopped: list[int] = field(default_factory=list)  # the status of each runaway query
    wrong: list[str] = field(default_factory=list)


def crowd(address, keys, seconds, clients=32, slow=4):
    """`keys` has each wordform's sense keys. Clients get them by query and page; `slow` ones run away."""
    tally, end = Tally(), time.monotonic() + seconds

    def ask(http, word, turn):
        if turn % 2:
            page = http.get("words/", params={"q": word}, follow_redirects=True)
            return page.status_code == 200 and all(key.partition("%")[2] in page.text for key in keys[word])
        query = f'SELECT ?key {{ ?e rdfs:label "{word}"@en ; ontolex:sense ?s . ?s wnh:senseKey ?key }}'
        reply = http.post("sparql", data={"query": query})
        rows = reply.json()["results"]["bindings"] if reply.status_code == 200 else []
        return sorted(row["key"]["value"] for row in rows) == sorted(keys[word])

    def client(number):
        with httpx.Client(base_url=address, timeout=300, verify=False, trust_env=False) as http:
            words = itertools.islice(itertools.cycle(keys), number * 997 % len(keys), None)
            for turn, word in enumerate(words):
                start = time.monotonic()
                if number < slow:
                    reply = http.post("sparql", data={"query": RUNAWAY})
                    is_stopped = reply.status_code == 503 or reply.text.startswith("The query was stopped")
                    (tally.stopped if is_stopped else tally.wrong).append(reply.status_code)
                elif ask(http, word, turn):
                    tally.waits.append(time.monotonic() - start)
                else:
                    tally.wrong.append(word)
                if time.monotonic() > end and (turn or number < slow):
                    return

    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, range(clients)))
    return tally
