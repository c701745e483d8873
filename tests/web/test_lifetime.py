"""How `serve` starts and stops, and how its queries end."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psutil
import pytest
from filelock import FileLock
from serving import RUNAWAY
from workers import wait_for_busy_workers

from wn_homonymy.sparql.store import cached_store
from wn_homonymy.view import open_view


@contextmanager
def in_a_terminal(release, *options):
    """A server in a process group of its own, which gets Ctrl-C as a whole."""
    command = [sys.executable, "-m", "wn_homonymy", "serve", "--port", "0", "--from", release, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as process:
        try:
            yield process.stdout.readline().partition(" at ")[2].partition(" ")[0], process
        finally:
            process.terminate()


def ask(address, text, timeout=60):
    return httpx.post(f"{address}sparql", data={"query": text}, timeout=timeout)


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(20) == 0
    assert "Traceback" not in process.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.fixture
def store_lock(release, glossed):
    """Holding this keeps a server waiting for its store."""
    return FileLock(cached_store(open_view(release, wordnet=str(glossed))).with_suffix(".lock"))


def test_pages_are_served_before_the_store_and_a_query_waits_for_it(release, glossed, store_lock):
    with (
        store_lock,
        in_a_terminal(release, "--wordnet", glossed) as (address, _),
        ThreadPoolExecutor() as pool,
    ):
        assert "sloping ground" in httpx.get(f"{address}word/bank/", timeout=60).text
        with pytest.raises(httpx.ReadTimeout):
            ask(address, "ASK {}", 0.3)
        waiting = pool.submit(ask, address, "ASK { ?s ?p ?o }")
        store_lock.release()
        assert waiting.result().json()["boolean"]


def test_ctrl_c_before_the_store_is_ready(release, glossed, store_lock):
    with store_lock, in_a_terminal(release, "--wordnet", glossed) as (address, process):
        httpx.get(address, timeout=60)
        press_ctrl_c(process)


def test_ctrl_c_ends_the_process_that_builds_the_store(release, glossed, store_lock):
    with store_lock:
        shutil.rmtree(store_lock.lock_file.removesuffix(".lock"))
        with in_a_terminal(release, "--wordnet", glossed) as (address, process):
            httpx.get(address, timeout=60)
            while not (builders := psutil.Process(process.pid).children()):
                time.sleep(0.05)
            press_ctrl_c(process)  # which reads to the end of the output that the two share
            assert len(builders) == 1


def test_ctrl_c_during_queries(release):
    with in_a_terminal(release) as (address, process), ThreadPoolExecutor() as pool:
        ask(address, "ASK {}")
        for _ in range(3):
            pool.submit(ask, address, RUNAWAY)
        wait_for_busy_workers(process, True)
        press_ctrl_c(process)


def test_a_query_whose_client_has_gone_is_ended_and_the_copy_in_memory_returns(release):
    def wait_for_the_copy():
        assert any("is in memory" in line for line in process.stderr)

    with in_a_terminal(release, "--timeout", "600") as (address, process), ThreadPoolExecutor() as pool:
        wait_for_the_copy()
        for abandoned in [pool.submit(ask, address, RUNAWAY, 1) for _ in range(4)]:
            assert isinstance(abandoned.exception(), httpx.ReadTimeout)
        wait_for_busy_workers(process, False)
        ask(address, "ASK {}")
        wait_for_the_copy()
        assert ask(address, "ASK { GRAPH ?g { ?s ?p ?o } }").json()["boolean"]


def test_a_store_that_cannot_be_built_stops_the_server_with_the_cause(release, tmp_path):
    (path := tmp_path / "mine.ttl").write_text("<cut")
    with in_a_terminal(release, "--with", path) as (_, process):
        assert process.wait(60) == 1
        assert process.stderr.readlines()[-1].startswith(f"error: {path}: is not the RDF")
