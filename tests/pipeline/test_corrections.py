"""A user's reviews and ids last from one build to the next."""

import json
import logging
import re
import shutil
from pathlib import Path

import pytest
import toy

from wn_homonymy.group.parameters import SHIPPED
from wn_homonymy.pipeline import build
from wn_homonymy.pipeline import recipe as recipes
from wn_homonymy.release import Release
from wn_homonymy.release.history import changed_ids
from wn_homonymy.support.errors import HomonymyError

BANK = [sense[0] for sense in toy.SENSES[:4]]  # river, firm, building, pay in
FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"


@pytest.fixture(scope="module")
def cut_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cut")
    toy.cut(toy.write_recipe(folder))
    return folder


@pytest.fixture
def here(cut_once, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(cut_once, tmp_path / "here"))


def rows(groups):
    lemmas = ([key for key, g in zip(BANK, groups, strict=True) if g == group] for group in sorted({*groups}))
    return "".join(f"bank\t{' '.join(keys)}\t\t\t\tMy view.\thuman\t\n" for keys in lemmas)


def review(groups, path="mine.tsv"):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(toy.REVIEWS.splitlines(keepends=True)[0] + rows(groups))
    return path


def bank(out="a", **options):
    release = build("recipe.toml", out, from_evidence=True, **options)
    return [row.lemma_ids["curated"] for row in release.layer.placements["bank"]]


def is_long(id):
    return re.fullmatch(r"bank-\d{9}", id)


def test_a_rebuild_applies_the_kept_reviews_until_told_not_to(here, cli):
    corrected = bank(reviews=[review("abcb")])
    Path("mine.tsv").unlink()
    outcome = cli("build", "--recipe", "recipe.toml", "--from-evidence", "--out", "a")
    assert re.search(r"1 wordform from a.reviews.001-mine", outcome.err)
    assert bank() == corrected
    assert not Release("a").retired("curated")
    assert bank(forget_reviews=True) == bank() == ["bank-1", "bank-2", "bank-2", "bank-2"]


def test_a_file_named_again_replaces_its_copy_and_another_of_its_name_does_not(here):
    corrected = bank(reviews=[review("abcb")])
    assert bank(reviews=[without_bank("other/mine.tsv")]) == corrected
    assert len(set(bank(reviews=[without_bank("mine.tsv")]))) == 2


def without_bank(path):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(toy.REVIEWS)
    return path


def test_a_plain_install_applies_what_review_read_wrote(here, monkeypatch):
    monkeypatch.setattr(recipes, "RECIPE", Path("recipe.toml").absolute())
    monkeypatch.setattr(recipes, "IS_CHECKOUT", False)
    review("abcb", "work/reviews.tsv")
    monkeypatch.chdir("work")
    assert len(build(from_evidence=True).layer.word("bank", "curated")) == 3


def test_reviews_that_version_1_did_not_keep_are_not_dropped_in_silence(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FORMAT_1, tmp_path / "old"))
    shutil.copytree("current", "a")
    shutil.copytree("evidence", "a/evidence")
    shutil.copy("ids.tsv", "a")
    manifest = json.loads(Path("a/manifest.json").read_text())
    manifest |= {"shares_recipe_folder": False, "reviews": [*manifest["reviews"], "0" * 64]}
    Path("a/manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(HomonymyError, match="version 1 did not keep"):
        bank()
    assert len(set(bank(reviews=[review("abcb")]))) == 3


def test_an_id_keeps_its_meaning_when_the_recipes_ids_grow(here):
    first = bank(reviews=[review("abcb")])[2]
    bank(forget_reviews=True)
    second = bank(reviews=[review("abbc")])
    assert is_long(first) and is_long(second[3]) and first != second[3]
    history = Release("a").ids

    con = "con\tcon%1:04:00::\t\t\t\tTwo words.\thuman\t\ncon\tcon%2:41:00::\t\t\t\t\thuman\t\n"
    Path("reviews.tsv").write_text(toy.REVIEWS + rows("abcb") + con)
    ours = toy.cut(Path("recipe.toml")).layer
    assert ours.grouping("curated")[BANK[2]] == "bank-3"
    assert bank() == second
    assert Release("a").ids[: len(history)] == history
    assert Release("a").layer.word("con", "curated").keys() == {"con-1", "con-2"}


def test_two_users_share_an_id_only_for_the_same_senses(here):
    one, other, same = (
        bank(x, reviews=[review(g)]) for x, g in [("a", "abcb"), ("b", "abbc"), ("c", "abcb")]
    )
    assert one == same
    assert {*one} & {*other} == {"bank-1", "bank-2"}


def test_a_build_on_fewer_senses_costs_no_id(here):
    corrected = bank(reviews=[review("abcb")])
    ilis = {sense[0]: f"i{900000 + number}" for number, sense in enumerate(toy.SENSES)}
    fewer = toy.write_wordnet(Path("fewer.xml"), [s for s in toy.SENSES if s[0] not in BANK[::2]], ilis=ilis)
    build(recipes.with_overrides(recipes.read_recipe("recipe.toml"), [fewer]), "a")
    assert bank() == corrected


def test_a_history_that_cannot_be_read_is_not_dropped(here):
    bank()
    for name in "manifest.json", "ids.tsv":
        whole = Path("a", name).read_bytes()
        Path("a", name).write_bytes(whole[:40])
        with pytest.raises(HomonymyError, match=name):
            bank()
        Path("a", name).write_bytes(whole)


def test_ids_that_would_change_their_meaning_are_named(here):
    mine = bank(reviews=[review("abcb")])
    assert changed_ids(Release("current"), Release("a")) == []
    assert changed_ids(Release("a"), Release("current")) == [f"{mine[2]} (curated) would be lost"]
    bank("b", reviews=[review("aaaa")])
    assert changed_ids(Release("b"), Release("current")) == ["bank-1 (curated) was retired, and would return"]
    one, other = (
        build(toy.write_recipe(Path(groups), reviews=toy.REVIEWS + rows(groups)), f"{groups}/out")
        for groups in ("abcb", "abbc")
    )
    assert changed_ids(one, other) == [f"bank-3 (curated) would have none of its senses, and mean {BANK[3]}"]


def test_your_dictionary_is_not_overruled_by_a_models_review(here, cli):
    toy.write_dictionary(Path("mine.tsv"), [(*sense[:2], "1", "", "") for sense in toy.SENSES])
    command = "build", "--recipe", "recipe.toml", "--dictionary", "table=mine.tsv", "--out"
    assert cli(*command, "a").code == cli(*command, "b", "--model-reviews").code == 0
    assert [len(Release(out).layer.word("bat", "curated")) for out in "ab"] == [1, 2]
    assert "leave it out to align table=mine.tsv" in cli(*command, "c", "--from-evidence").err


def test_from_evidence_needs_no_wordnet_or_dictionary(here):
    Path("toy.xml").unlink()
    Path("toy.tsv").unlink()
    files = build("recipe.toml", "a", from_evidence=True).manifest.files
    assert files["lemmas.tsv"] == Release("current").manifest.files["lemmas.tsv"]


BAT = "bat\tbat%1:05:00:: bat%1:06:00:: bat%2:35:00::\t\t\t\tOne word.\thuman\t\n"
OTTER = "otter\totter%1:05:00::\tOld Norse\tbakki\t\tLives on a bank.\thuman\t\n"


@pytest.mark.parametrize("steps", [[rows("abcb"), rows("aaaa"), BAT], [BAT + OTTER, rows("abbc")]])
def test_a_correction_gives_the_tables_of_a_whole_rebuild(here, caplog, steps):
    caplog.set_level(logging.INFO)
    for step in steps:
        Path("mine.tsv").write_text(toy.REVIEWS.splitlines(keepends=True)[0] + step)
        caplog.clear()
        bank("quick", reviews=["mine.tsv"])
        assert "The others are as in" in caplog.text
        bank("whole", reviews=["mine.tsv"], parameters=SHIPPED)
        quick, whole = (toy.contents(Path(out)) for out in ("quick", "whole"))
        assert quick | {"manifest.json": b""} == whole | {"manifest.json": b""}


def test_a_release_that_the_evidence_does_not_give_is_rebuilt_whole(here):
    fitted = json.loads(SHIPPED.read_text())
    fitted["confidence"] = dict.fromkeys(fitted["confidence"], 0)
    Path("other.json").write_text(json.dumps(fitted))
    toy.cut(Path("recipe.toml"), parameters="other.json")
    bank(reviews=[review("abcb")])
    assert Release("a").layer.placements["con"] != Release("current").layer.placements["con"]


@pytest.mark.parametrize("name", ["ids.tsv", "layer.tsv"])
def test_a_folder_that_has_lost_what_its_ids_mean_is_not_built_over(here, name):
    bank(reviews=[review("abcb")])
    Path("a", name).unlink()
    with pytest.raises(HomonymyError, match=f"{name}: is missing, and this folder's ids need it"):
        bank()


def test_a_folder_with_only_the_recipes_ids_needs_no_table(here):
    before = bank()
    Path("a/layer.tsv").unlink()
    assert bank() == before


@pytest.mark.parametrize("most", [0, 100])  # a whole rebuild after all, and a correction
def test_a_build_says_once_what_it_applied(here, cli, monkeypatch, most):
    monkeypatch.setattr("wn_homonymy.pipeline.correction.MOST_WORDFORMS", most)
    outcome = cli("build", "--recipe", "recipe.toml", "--from-evidence", "--reviews", review("abcb"))
    assert outcome.err.count("1 wordform from mine.tsv") == 1
