"""Whatever goes wrong in a build, the folder holds one whole release, and the next build succeeds."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import toy
from killing import ARM_THE_KILL

from wn_homonymy import pipeline
from wn_homonymy.gate.release import check_release
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.pipeline import build
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError

COMMAND = sys.executable, "-m", "wn_homonymy"


@pytest.fixture
def out(toy_release, tmp_path):
    return Path(shutil.copytree(toy_release, tmp_path / "out"))


KILLED_BUILD = f"""
import sys
from wn_homonymy.pipeline import build

recipe, out, owner, name, survived = sys.argv[1:]
{ARM_THE_KILL}
build(recipe, out, variant="raw")
"""


@pytest.mark.parametrize(
    ("owner", "name", "survived", "variant"),
    [
        ("wn_homonymy.pipeline", "gather_evidence", 0, "curated"),
        ("wn_homonymy.pipeline", "group", 0, "curated"),
        ("wn_homonymy.gate.assemble", "write_rdf", 0, "curated"),
        ("wn_homonymy.gate.assemble", "check_file", 0, "curated"),
        ("wn_homonymy.support.staging", "copy_file", 3, "curated"),
        ("wn_homonymy.support.staging", "_move_in", 2, "raw"),
    ],
)
def test_a_killed_build(toy_recipe, out, owner, name, survived, variant):
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, toy_recipe, out, owner, name, str(survived)])
    assert killed.returncode == -signal.SIGKILL
    before = toy.contents(out)
    assert Release(out).manifest.variant == variant
    assert not check_release(out).findings
    assert toy.contents(out) == before
    assert build(toy_recipe, out, variant="consensus").manifest.variant == "consensus"
    assert not list(out.glob(".*"))


def test_a_full_disk(toy_recipe, out):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    before = toy.contents(out)
    command = *COMMAND, "build", "--recipe", toy_recipe, "--variant", "raw", "--out", out
    full = subprocess.run(command, preexec_fn=limit_files, capture_output=True, text=True)
    assert (full.returncode, full.stderr.splitlines()[-1]) == (1, f"error: {out}: File too large")
    assert toy.contents(out) == before


def test_nothing_is_released_past_a_failed_gate(toy_recipe, out, monkeypatch):
    def write_and_spoil(layer, folder):
        write_layer(layer, folder)
        (folder / "layer.tsv").write_text((folder / "layer.tsv").read_text().replace("bank-1", "bank-2"))

    before, write_layer = toy.contents(out), pipeline.write_layer
    monkeypatch.setattr(pipeline, "write_layer", write_and_spoil)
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
    command = *COMMAND, "build", "--recipe", toy_recipe, "--out", out, "--variant"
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
    (out / "manifest.json").write_text('{"format_version": 99}')
    outcome = cli("show", "bank", "--from", out)
    assert outcome.code == 1
    assert "format version 99" in outcome.err


def test_hidden_folders_of_others_are_left_alone_and_no_lock_is_left(
    cli, toy_recipe, out, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    theirs = {".incoming/layer.tsv": b"mine", ".copying/notes": b"mine"}
    for name, content in theirs.items():
        (out / name).parent.mkdir()
        (out / name).write_bytes(content)
    assert cli("show", "bank", "--from", out).code == 0
    build(toy_recipe, out)
    assert {name: content for name, content in toy.contents(out).items() if name[0] == "."} == theirs
    assert not list(tmp_path.rglob("*.lock"))


def test_a_table_that_was_edited_is_not_overwritten(toy_recipe, out):
    edited = (out / "lemmas.tsv").read_text().replace("bakki", "mine")
    (out / "lemmas.tsv").write_text(edited + "\n")
    with pytest.raises(HomonymyError, match=r"lemmas\.tsv: has been changed"):
        build(toy_recipe, out)
    assert (out / "lemmas.tsv").read_text() == edited + "\n"
    (out / "lemmas.tsv").unlink()
    assert not check_release(build(toy_recipe, out).folder).findings


def test_align_replaces_only_what_align_wrote(cli, toy_recipe, out, tmp_path):
    align, before = ("align", "--recipe", toy_recipe, "--out"), toy.contents(out)
    assert "we did not write it" in cli(*align, out / "evidence").err
    assert toy.contents(out) == before
    (tmp_path / "siblings.jsonl.gz").write_text("mine")
    assert cli(*align, tmp_path).code == cli(*align, tmp_path, "--proximity", "cosine").code == 0
    assert (tmp_path / "siblings.jsonl.gz").read_text() == "mine"


def test_only_a_cut_replaces_a_recipes_release(toy_recipe, tmp_path):
    recipe = toy.write_recipe(tmp_path)
    toy.cut(recipe)
    before = toy.contents(tmp_path)
    for each in recipe, toy_recipe:
        with pytest.raises(HomonymyError, match="--cut"):
            build(each, tmp_path / "current", variant="raw")
    assert toy.contents(tmp_path) == before


def test_a_cut_takes_no_fallback_and_skips_no_check(cli, tmp_path, monkeypatch):
    recipe = toy.write_recipe(tmp_path)
    monkeypatch.setattr("wn_homonymy.pipeline.recipe.RECIPE", recipe)  # only the shipped one has fallbacks
    assert "Cannot get the WN-LMF DTD" in cli("build", "--cut").err
    (tmp_path / "schemas").mkdir()
    toy.write_dtd(tmp_path / "schemas" / "WN-LMF-1.4.dtd")
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(tmp_path))
    assert cli("build", "--cut").code == 0
    recipe.write_text(recipe.read_text() + '[[wordnets]]\nspecifier = "oewn:2024"\n')
    assert "Cannot get the wordnet oewn:2024" in cli("build", "--cut").err
    assert "recipe's own sources" in cli("build", "--cut", "--wordnet", tmp_path / "toy.xml").err
    assert cli("build", "--out", tmp_path / "out").code == 0


def test_the_modes_of_a_read_only_install_are_not_copied(tmp_path, monkeypatch):
    recipe = toy.write_recipe(tmp_path / "install")
    toy.cut(recipe)
    monkeypatch.setattr(
        "wn_homonymy.gate.assemble.ONTOLOGY", shutil.copytree(ONTOLOGY, recipe.parent / "terms")
    )
    for path in (installed := [*recipe.parent.rglob("*")]):
        path.chmod(0o555)
    for _ in range(2):
        out = build(recipe, tmp_path / "out", from_evidence=True).folder
    assert all(path.stat().st_mode & 0o200 for path in out.rglob("*"))
    for path in installed:
        path.chmod(0o755)


@pytest.mark.parametrize(("arguments", "status"), [(["validate", "bad.ttl.gz"], 1), (["--help"], 0)])
def test_a_reader_that_leaves_does_not_change_the_status(tmp_path, arguments, status):
    (tmp_path / "bad.ttl.gz").write_text("not RDF")
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(writer)
    assert run.returncode == status
    assert b"Broken" not in run.stderr
