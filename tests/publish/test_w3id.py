"""The rules for w3id.org, run by the server that it uses."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import httpx
import pytest

APACHE = shutil.which("apache2")
BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


@pytest.fixture(scope="module")
def w3id(site):
    if not APACHE:
        pytest.skip("needs Debian's apache2 on PATH")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        shutil.copytree(site[0] / "registries/w3id", f"{folder}/name")
        modules = Path(APACHE).parents[1] / "lib/apache2/modules"
        Path(folder, "conf").write_text(
            "".join(
                f"LoadModule {x}_module {modules}/mod_{x}.so\n"
                for x in ("mpm_event", "authz_core", "headers", "rewrite")
            )
            + f"ServerName localhost\nListen 127.0.0.1:{port}\nDocumentRoot {folder}\n"
            + "ErrorLog log\nPidFile pid\n"
            + f"User #{os.getuid() or 65534}\nGroup #{os.getgid() or 65534}\n"
            + f"<Directory {folder}>\nAllowOverride All\n</Directory>\n"
        )
        transport = httpx.HTTPTransport(retries=6)  # until it listens
        with (
            subprocess.Popen([APACHE, "-X", "-d", folder, "-f", "conf"]) as process,
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}/name/", transport=transport, trust_env=False
            ) as http,
        ):
            yield http
            process.kill()


@pytest.mark.parametrize(
    ("path", "accept", "target"),
    [
        ("word/bank/", BROWSER, "word/bank/"),
        ("word/bank", "*/*", "word/bank/"),
        ("word/bank/", "text/html, text/turtle;q=0.1", "word/bank/"),
        ("word/bank/", "text/turtle", "word/bank/index.ttl"),
        ("word/bank/", "application/ld+json", "word/bank/index.ttl"),
        ("etymon/non-b/", "application/rdf+xml, text/html;q=0.5", "etymon/non-b/index.ttl"),
        ("ontology", "application/n-triples", "ontology/index.ttl"),
        ("", "text/turtle", "index.ttl"),
        ("", BROWSER, ""),
        ("metadata.ttl", "text/turtle", "metadata.ttl"),
    ],
)
def test_a_redirect_suits_its_client_and_has_its_headers(w3id, site, path, accept, target):
    headers = w3id.get(path, headers={"Accept": accept}).headers
    assert headers["location"] == site[1] + target
    assert (headers["access-control-allow-origin"], headers["vary"]) == ("*", "Accept")
