import csv

import pytest
import toy

from wn_homonymy.errors import InputError
from wn_homonymy.pipeline import build
from wn_homonymy.review.model import read_reviews

HEADER = toy.REVIEWS.splitlines(keepends=True)[0]


@pytest.fixture
def worksheet(cli, toy_recipe, toy_release, tmp_path):
    """The rows of a worksheet of every wordform that has no review."""
    path = tmp_path / "worksheet.tsv"
    assert cli("review", "--from", toy_release, "--recipe", toy_recipe, "--out", path).code == 0
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture
def hand_in(cli, toy_release, tmp_path):
    def save_and_read(rows, *options):
        path = tmp_path / "filled.csv"
        with path.open("w", encoding="utf-16", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=";", restval="")
            writer.writeheader()
            writer.writerows(rows)
        reviews = "--reviews", tmp_path / "reviews.tsv"
        return cli(
            "review", "read", path, "--from", toy_release, "--labeller-kind", "human", *reviews, *options
        )

    return save_and_read


def lemma(wordform, senses, **cells):
    return {"wordform": wordform, "row": "Lemma", "senses": senses, "reason": "Checked.", **cells}


def test_the_worksheet_has_suspects_first_with_senses_entries_and_a_proposal(worksheet):
    order = list(dict.fromkeys(row["wordform"] for row in worksheet))
    assert set(order[:2]) == {"bank", "batty"}
    assert "bat" not in order
    bank = [(row["row"], row["senses"], row["source"]) for row in worksheet if row["wordform"] == "bank"]
    assert ("sense", "n1", "bank%1:17:01::") in bank
    assert ("entry", "n2 n3 v1", "table:bank:1") in bank
    assert ("proposed", "n1", "table:bank:2") in bank


def test_a_gloss_is_not_a_formula(worksheet):
    assert "'=amounting to nothing" in [row["text"] for row in worksheet]


def test_a_worksheet_is_never_overwritten(cli, worksheet, toy_release, tmp_path):
    assert (
        "may hold your work" in cli("review", "--from", toy_release, "--out", tmp_path / "worksheet.tsv").err
    )


def test_decisions_reach_the_layer_and_unchecked_proposals_do_not(worksheet, hand_in, toy_recipe, tmp_path):
    next(r for r in worksheet if (r["wordform"], r["row"]) == ("null", "proposed"))["reason"] = "=1+1"
    decided = [
        lemma("con", "n1", origin="english", etymon="confidence"),
        lemma("con", "V1", origin="Unknown"),
    ]
    assert hand_in(worksheet + decided).code == 0
    assert read_reviews(tmp_path / "reviews.tsv").keys() == {"con", "null"}

    layer = build(toy_recipe, tmp_path / "out", reviews=[tmp_path / "reviews.tsv"]).layer
    assert [(row.lemma_ids["consensus"], row.lemma_ids["curated"]) for row in layer.placements["con"]] == [
        ("con-1", "con-1"),
        ("con-1", "con-2"),
    ]
    noun, verb = layer.lemmas["con"][-2:]
    assert (noun.origin, noun.origin_source, noun.labeller_kind) == ("English", "reviewer", "human")
    assert (verb.origin, verb.formation, verb.status) == ("", "unknown", "reviewed")
    assert layer.lemmas["null"][-1].reason == "=1+1"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([lemma("con", "n1 v1 v2")], "v2 is not a sense of 'con'"),
        ([lemma("con", "n1")], "no lemma of 'con' has v1"),
        ([lemma("con", "n1 v1"), lemma("con", "v1")], "contradicts line"),
        ([lemma("con", "n1 v1", origin="Frnech")], "'Frnech' is not a language"),
        ([lemma("con", "n1 v1", source="table:con:7")], "not an entry of 'con'"),
        ([lemma("con", "n1 v1", reason="")], "needs a short reason"),
        ([], "decides no wordform"),
    ],
)
def test_a_faulty_worksheet_records_nothing(worksheet, hand_in, tmp_path, rows, cause):
    outcome = hand_in(worksheet + rows)
    assert outcome.code == 1
    assert "filled.csv" in outcome.err
    assert cause in outcome.err
    assert not (tmp_path / "reviews.tsv").exists()


def test_an_earlier_review_is_overruled_only_on_request(cli, worksheet, hand_in, tmp_path):
    hand_in([*worksheet, lemma("con", "n1 v1"), lemma("null", "n1 a1")])
    (tmp_path / "first.tsv").write_bytes((tmp_path / "reviews.tsv").read_bytes())
    split = [*worksheet, lemma("con", "n1"), lemma("con", "v1")]
    assert "--replace" in hand_in(split).err
    assert hand_in(split, "--replace").code == 0
    compared = cli("review", "compare", tmp_path / "first.tsv", tmp_path / "reviews.tsv").out
    assert "grouped alike: 1 of 2" in compared
    assert "same lemma: 3 of 4" in compared


def test_a_users_review_replaces_ours(toy_recipe, tmp_path):
    (tmp_path / "mine.tsv").write_text(
        HEADER + "bat\tbat%1:05:00:: bat%1:06:00:: bat%2:35:00::\t\t\t\tOne.\thuman\n"
    )
    layer = build(toy_recipe, tmp_path / "out", reviews=[tmp_path / "mine.tsv"]).layer
    assert {row.lemma_ids["curated"] for row in layer.placements["bat"]} == {"bat-1"}


def test_a_review_of_an_unknown_sense_stops_the_build(tmp_path):
    recipe = toy.write_recipe(tmp_path, reviews=toy.REVIEWS.replace("bat%1:05:00::", "bat%1:05:09::"))
    with pytest.raises(InputError, match=r"reviews\.tsv, line 2: bat%1:05:09:: is not a sense"):
        build(recipe, tmp_path / "out")


def test_a_later_sense_is_placed_and_queued_again(cli, tmp_path):
    recipe = toy.write_recipe(
        tmp_path, [*toy.SENSES, ("bat%1:06:01::", "a metal stick for hitting a ball", "", "", "")]
    )
    rows = {row.sense_key: row for row in build(recipe, tmp_path / "out").layer.placements["bat"]}
    assert rows["bat%1:06:01::"].lemma_ids["curated"] == rows["bat%1:06:00::"].lemma_ids["curated"]
    assert rows["bat%1:06:01::"].basis == "aligned"
    cli(
        "review", "--from", tmp_path / "out", "--recipe", recipe, "--count", 1, "--out", tmp_path / "next.tsv"
    )
    assert (tmp_path / "next.tsv").read_text().splitlines()[1].startswith("bat\t")
