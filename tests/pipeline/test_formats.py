"""What users stored with each format version opens whole."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

from wn_homonymy import build, diff, load
from wn_homonymy.core.review import read_reviews
from wn_homonymy.gate.release import check_release
from wn_homonymy.pipeline.recipe import read_recipe
from wn_homonymy.release import Release

STORED = sorted((Path(__file__).parents[1] / "formats").iterdir())
each_format = pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
FORMAT_1 = "b01e38c"


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def assert_opens_whole(folder):
    release = Release(folder)
    for variant in "raw", "curated":
        assert release.layer.grouping(variant) == {
            row["sense_key"]: row[variant] for row in rows(folder / "layer.tsv") if row[variant]
        }
    stored = [(x["lemma"], x["origin"], x["reason"]) for x in rows(folder / "lemmas.tsv")]
    assert [(x.id, x.origin, x.reason) for xs in release.layer.lemmas.values() for x in xs] == stored
    for base, record in zip(release.bases(), release.manifest.wordnets, strict=True):
        assert sum(map(len, base.words.values())) == record.senses
    assert not release.project().uncovered
    layer = load(path=folder)
    assert layer.relation("bank%1:17:01::", "bank%1:14:00::") == "homonyms"
    assert layer.explain("bat", why=True).evidence


@each_format
def test_a_stored_release_opens_and_passes_the_gate(folder):
    assert Release(folder / "current").manifest.format_version == int(folder.name)
    assert not check_release(folder / "current").findings
    assert_opens_whole(folder / "current")


@each_format
@pytest.mark.parametrize("from_evidence", [False, True])
def test_a_stored_recipe_rebuilds_with_the_same_ids(folder, tmp_path, from_evidence):
    copy = shutil.copytree(folder, tmp_path / "copy")
    rebuilt = build(copy / "recipe.toml", tmp_path / "out", from_evidence=from_evidence)
    for variant in "raw", "curated":
        before = Release(folder / "current").layer.grouping(variant)
        assert before.items() <= rebuilt.layer.grouping(variant).items()
    assert "bank" not in {change.wordform for change in diff(folder / "current", rebuilt.folder).changes}


def test_the_real_release_of_format_1_opens_whole(tmp_path):
    command = "git", "-C", Path(__file__).parents[2], "archive", "-o", tmp_path / "1.tar", FORMAT_1, "release"
    if not shutil.which("git") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"needs the commit {FORMAT_1} in the git history")
    shutil.unpack_archive(tmp_path / "1.tar", tmp_path, filter="data")
    folder = tmp_path / "release"
    assert_opens_whole(folder / "current")
    assert len(read_recipe(folder / "recipe.toml").dictionaries) == 3
    assert sum(map(len, read_reviews(folder / "reviews.tsv").values())) == len(rows(folder / "reviews.tsv"))
    assert "lɛd" in {
        sound for x in load(path=folder / "current").lemmas("lead") for sound in x.pronunciations
    }
