"""Whatever goes wrong in a build, the folder holds one whole release, and the next build succeeds."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import toy

from wn_homonymy import pipeline
from wn_homonymy.gate.release import check_release
from wn_homonymy.pipeline import build
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError


@pytest.fixture
def out(toy_release, tmp_path):
    return Path(shutil.copytree(toy_release, tmp_path / "out"))


KILLED_BUILD = """
import os, pkgutil, signal, sys
from wn_homonymy.pipeline import build

recipe, out, owner, name, survived = sys.argv[1:]
owner, calls = pkgutil.resolve_name(owner), []
original = getattr(owner, name)

def die(*arguments, **options):
    calls.append(name)
    if len(calls) > int(survived):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **options)

setattr(owner, name, die)
build(recipe, out, variant="raw")
"""


@pytest.mark.parametrize(
    ("owner", "name", "survived", "variant"),
    [
        ("wn_homonymy.pipeline", "gather_evidence", 0, "curated"),
        ("wn_homonymy.pipeline", "group", 0, "curated"),
        ("wn_homonymy.gate.assemble", "write_rdf", 0, "curated"),
        ("wn_homonymy.gate.assemble", "check_release", 0, "curated"),
        ("shutil", "move", 0, "curated"),
        ("os", "removedirs", 0, "raw"),
    ],
)
def test_a_killed_build(toy_recipe, out, owner, name, survived, variant):
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, toy_recipe, out, owner, name, str(survived)])
    assert killed.returncode == -signal.SIGKILL
    assert Release(out).manifest.variant == variant
    assert not check_release(out).findings
    assert build(toy_recipe, out, variant="consensus").manifest.variant == "consensus"
    assert not list(out.glob(".*"))


def test_a_full_disk(cli, toy_recipe, out, monkeypatch):
    def fill_up(source, target):
        Path(target).mkdir()
        shutil.copy(Path(source) / "layer.tsv", target)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(target))

    before = toy.contents(out)
    monkeypatch.setattr(shutil, "move", fill_up)
    outcome = cli("build", "--recipe", toy_recipe, "--variant", "raw", "--out", out)
    assert outcome.code == 1
    assert "No space left" in outcome.err
    assert toy.contents(out) == before


def test_nothing_is_released_past_a_failed_gate(toy_recipe, out, monkeypatch):
    def write_and_spoil(*arguments):
        manifest = write_tables(*arguments)
        layer = arguments[3] / "layer.tsv"
        layer.write_text(layer.read_text().replace("bank-1", "bank-2"))
        return manifest

    before, write_tables = toy.contents(out), pipeline.write_tables
    monkeypatch.setattr(pipeline, "write_tables", write_and_spoil)
    with pytest.raises(HomonymyError, match="nothing was released"):
        build(toy_recipe, out)
    assert toy.contents(out) == before


def test_only_files_that_a_build_wrote_are_removed(toy_recipe, out):
    outside = out.parent / "outside.txt"
    for path in out / "notes.txt", out / "rdf" / "mine.ttl", outside:
        path.write_text("mine")
    manifest = json.loads((out / "manifest.json").read_text())
    manifest["files"]["../outside.txt"] = ""
    (out / "manifest.json").write_text(json.dumps(manifest))
    build(toy_recipe, out, variant="raw")
    assert {path.name for path in (out / "rdf").iterdir()} == {"mine.ttl", "toy-1-raw.ttl.gz"}
    assert (out / "notes.txt").read_text() == outside.read_text() == "mine"


def test_a_users_file_is_not_overwritten(toy_recipe, tmp_path):
    (tmp_path / "layer.tsv").write_text("mine")
    with pytest.raises(HomonymyError, match="in the way"):
        build(toy_recipe, tmp_path)
    assert toy.contents(tmp_path) == {"layer.tsv": b"mine"}


def test_two_builds_at_once(toy_recipe, out):
    command = sys.executable, "-m", "wn_homonymy", "build", "--recipe", toy_recipe, "--out", out, "--variant"
    builds = [subprocess.Popen([*command, variant]) for variant in ("raw", "consensus")]
    assert [each.wait() for each in builds] == [0, 0]
    assert not check_release(out).findings
    assert len(list((out / "rdf").iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[::-1]])
def test_a_damaged_cache(toy_recipe, toy_release, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    build(toy_recipe, tmp_path / "first")
    for name, content in toy.contents(tmp_path / "cache").items():
        (tmp_path / "cache" / name).write_bytes(damage(content))
    assert toy.contents(build(toy_recipe, tmp_path / "second").folder) == toy.contents(toy_release)


def test_a_release_in_a_newer_format_is_refused(cli, out):
    (out / "manifest.json").write_text('{"format_version": 2}')
    outcome = cli("show", "bank", "--from", out)
    assert outcome.code == 1
    assert "format version 2" in outcome.err
