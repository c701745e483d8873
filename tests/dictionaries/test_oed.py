"""The OED client, against a loopback server with invented entries."""

import json
import logging
import threading
import traceback
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wn_homonymy.core.entry import Definition, Etymon, Formation, Reference
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.dictionaries.oed import connection, read_oed
from wn_homonymy.support.errors import HomonymyError

APP_ID, APP_KEY = "invented-id", "invented-key"
ENGLISH = [["Indo-European", "Germanic", "West Germanic", "English"]]
FRENCH = [["Indo-European", "Italic", "Romance", "French"]]
LATIN = [["Indo-European", "Italic", "Latin"]]
UNCERTAIN = [["Other sources", "origin uncertain"]]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.path.removeprefix("/api")
        server.requests.append(path)
        if (self.headers["app_id"], self.headers["app_key"]) != (APP_ID, APP_KEY):
            status, headers, body = 403, {}, f"unknown key {self.headers['app_key']}".encode()
        elif server.faults.get(path):
            status, headers, body = server.faults[path].pop(0)
        elif path in server.data:
            status, headers, body = 200, {}, json.dumps({"data": server.data[path]}).encode()
        else:
            status, headers, body = 404, {}, b""
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):  # the client hangs up without reading an error's body
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/api"
        self.data, self.faults, self.requests = {}, {}, []

    def add(self, entry_id, tags=("NN",), senses=("an invented thing",), parents=(), **etymology):
        etymons = [{"target_id": parent} if isinstance(parent, str) else parent for parent in parents]
        entry = {"id": entry_id, "parts_of_speech": tags, "etymology": {"etymons": etymons, **etymology}}
        self.data[f"/word/{entry_id}"] = entry
        self.data.setdefault(f"/words/?lemma={entry_id.rpartition('_')[0]}", []).append(entry)
        self.data[f"/word/{entry_id}/senses/"] = [
            {"id": f"{entry_id}-{number}", "definition": text} for number, text in enumerate(senses, 1)
        ]

    def read(self, *wordforms):
        return read_oed(self.address, set(wordforms))


@pytest.fixture
def oed(monkeypatch, tmp_path):
    monkeypatch.setenv("OED_APP_ID", APP_ID)
    monkeypatch.setenv("OED_APP_KEY", APP_KEY)
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path))
    with Server() as server:
        server.add("calf_nn01", etymon_language=FRENCH)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The client's clock stands still, and its waits are recorded instead of being slept."""
    seconds = []

    class Impatient(threading.Event):
        def wait(self, timeout=None):
            seconds.append(timeout)
            return self.is_set()

    monkeypatch.setattr(connection, "Event", Impatient)
    monkeypatch.setattr(connection, "monotonic", lambda: 0.0)
    return seconds


def cached(folder):
    return [file for file in folder.rglob("*") if file.is_file()]


def test_entries_and_senses_keep_their_ids(oed):
    oed.add("calf_nn02", senses=["the back of\n a leg", None], etymon_language=LATIN)
    oed.add("calf_jj01", tags=["JJ", "RB"], senses=["young"])
    oed.add("calf_uh01", tags=["UH"])
    entries = read_dictionary("oed", oed.address, {"calf", "absent"})
    assert list(entries) == ["calf"]
    assert [entry.id for entry in entries["calf"]] == ["calf_nn01", "calf_nn02", "calf_jj01"]
    assert entries["calf"][1].definitions == (Definition("calf_nn02-1", "n", "the back of a leg"),)
    assert [definition.pos for definition in entries["calf"][2].definitions] == ["a", "r"]


def test_an_entry_listed_by_id_alone_is_fetched(oed):
    oed.data["/words/?lemma=calf"] = [{"id": "calf_nn01"}]
    assert oed.read("calf")["calf"][0].etymology.origins == (Etymon("fr", ""),)


def test_a_wordform_stays_one_parameter(oed):
    oed.read("r&b/#?")
    assert oed.requests == ["/words/?lemma=r%26b%2F%23%3F"]


@pytest.mark.parametrize(
    ("etymology", "formation", "origins"),
    [
        ({"etymon_language": FRENCH + LATIN}, Formation.TAKEN, ["fr", "la"]),
        ({"etymon_language": [["Indo-European", "Italic", "No Such Tongue"]]}, Formation.TAKEN, ["itc"]),
        ({"etymon_language": ENGLISH}, Formation.TAKEN, ["en"]),
        ({"etymon_language": UNCERTAIN, "source_language": LATIN}, Formation.TAKEN, ["la"]),
        ({"etymon_language": UNCERTAIN}, Formation.UNKNOWN, []),
        ({"etymon_language": [["undetermined"]]}, Formation.UNKNOWN, []),
        ({"etymology_type": "unknown"}, Formation.UNKNOWN, []),
        ({"etymology_type": "acronym", "etymon_language": ENGLISH}, Formation.ACRONYM, []),
        ({"etymology_type": "properName"}, Formation.NAME, []),
        ({"etymology_type": "properNameHybrid"}, Formation.NAME, []),
        ({}, Formation.ABSENT, []),
    ],
)
def test_origins(oed, etymology, formation, origins):
    oed.add("word_nn01", **etymology)
    found = oed.read("word")["word"][0].etymology
    assert (found.formation, [origin.language for origin in found.origins]) == (formation, origins)


def test_parents_are_followed_to_the_root_past_loops_suffixes_and_gaps(oed):
    suffix = {"target_id": "er_su01", "part_of_speech": "SUFFIX"}
    oed.add("er_su01", etymon_language=LATIN)
    oed.add("calver_nn01", parents=["calve_vb01", suffix, {}, "lost_nn01"], etymon_language=ENGLISH)
    oed.add("calve_vb01", parents=["calf_nn01", "calver_nn01", "calve_vb01"], etymon_language=ENGLISH)
    etymology = oed.read("calver")["calver"][0].etymology
    assert etymology.formation == Formation.DERIVED
    assert [parent.entry for parent in etymology.derived_from] == ["calve_vb01", "lost_nn01", "calf_nn01"]
    assert etymology.origins == (Etymon("fr", ""),)


def test_a_word_made_from_one_of_unknown_origin_is_unknown(oed):
    oed.add("dog_nn01", etymology_type="unknown")
    oed.add("dog_vb01", tags=["VB"], parents=["dog_nn01"], etymon_language=ENGLISH)
    verb = oed.read("dog")["dog"][1].etymology
    assert (verb.formation, verb.derived_from) == (Formation.UNKNOWN, (Reference("dog", "dog_nn01"),))


def test_neither_etymology_text_nor_credentials_are_kept(oed, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    oed.add("veal_nn01", parents=[{"word": "licensed"}], etymology_summary="licensed", etymon_language=FRENCH)
    kept = repr(oed.read("veal")) + caplog.text + repr([file.read_bytes() for file in cached(tmp_path)])
    assert (tmp_path / "oed").stat().st_mode & 0o777 == 0o700
    assert "veal_nn01" in kept
    assert not [secret for secret in ("licensed", APP_ID, APP_KEY) if secret in kept]


def test_requests_are_spaced_to_the_rate_limit(oed, waits):
    oed.read(*"abcdefghijkl")
    assert sorted(waits) == pytest.approx([turn * 60 / 1200 for turn in range(12)])


def test_passing_failures_are_retried_with_back_off(oed, waits):
    cut_off = (200, {"Content-Length": 100}, b"{")
    oed.faults["/words/?lemma=calf"] = [(503, {}, b""), cut_off, (429, {"Retry-After": 30}, b"")]
    assert oed.read("calf")["calf"][0].id == "calf_nn01"
    assert [seconds for seconds in waits if seconds >= 1][:4] == [1, 2, 4, 30]


def test_a_failed_run_resumes_from_the_cache(oed):
    oed.faults["/word/calf_nn01/senses/"] = [(500, {}, b"")] * connection.ATTEMPTS
    with pytest.raises(HomonymyError, match=r"HTTP 500, after 7 attempts.*resume"):
        oed.read("calf")
    oed.requests.clear()
    first = oed.read("calf", "absent")
    assert sorted(oed.requests) == ["/word/calf_nn01/senses/", "/words/?lemma=absent"]
    oed.requests.clear()
    assert (oed.read("calf", "absent"), oed.requests) == (first, [])


@pytest.mark.parametrize("damage", [b"", b'{"data": [{"id"', b'{"data": 7}', b'{"data": [{"id": "\xff"}]}'])
def test_a_damaged_cache_is_fetched_again(oed, tmp_path, damage):
    first = oed.read("calf")
    for file in cached(tmp_path):
        file.write_bytes(damage)
    assert oed.read("calf") == first


def test_a_refused_key_stops_the_run_without_being_repeated(oed, monkeypatch):
    monkeypatch.setenv("OED_APP_KEY", "-".join(["expired", "key"]))
    with pytest.raises(HomonymyError, match=r"refused the credentials.*OED_APP_KEY") as refusal:
        oed.read(*(f"word{number}" for number in range(500)))
    assert "expired-key" not in "".join(traceback.format_exception(refusal.value))
    assert len(oed.requests) <= 8


@pytest.mark.parametrize("key", ["", "two\nlines", "clé"])
def test_an_unusable_key_is_named_and_never_sent(oed, monkeypatch, key):
    monkeypatch.setenv("OED_APP_KEY", key)
    with pytest.raises(HomonymyError, match="OED_APP_KEY"):
        oed.read("calf")
    assert oed.requests == []


def test_a_redirect_is_not_followed(oed):
    oed.faults["/words/?lemma=calf"] = [(307, {"Location": f"{oed.address}/elsewhere"}, b"")]
    with pytest.raises(HomonymyError, match="redirects"):
        oed.read("calf")
    assert oed.requests == ["/words/?lemma=calf"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://example.org/api", "Plain http"),
        ("http://127.0.0.1.example.org/api", "Plain http"),
        ("https://me:secret@example.org/api", "no user name"),
        ("https://example.org/api?app_key=secret", "no user name"),
        ("oed.json", "must be a URL"),
    ],
)
def test_an_unsafe_address_is_refused_before_a_client_exists(monkeypatch, address, cause):
    monkeypatch.delattr(connection.httpx, "Client")
    with pytest.raises(HomonymyError, match=cause) as refusal:
        read_oed(address, {"calf"})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"<html>", "not that of the OED"), (b'{"words": []}', "`data`"), (b" " * 2000, "over 1,000 bytes")],
)
def test_a_wrong_reply_is_an_error_and_is_not_cached(oed, monkeypatch, tmp_path, body, cause):
    monkeypatch.setattr(connection, "MAX_REPLY_BYTES", 1000)
    oed.faults["/words/?lemma=calf"] = [(200, {}, body)]
    with pytest.raises(HomonymyError, match=cause):
        oed.read("calf")
    assert cached(tmp_path) == []
