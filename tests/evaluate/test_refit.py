import json
import random
from dataclasses import replace

import pytest
import toy

from wn_homonymy.core.review import read_reviews, write_reviews
from wn_homonymy.pipeline import build

RIVER, MONEY = toy.SENSES[0][1], toy.SENSES[1][1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The dictionary splits all 120 wordforms. The reviews do so only where it gives two origins."""
    folder, generator = tmp_path_factory.mktemp("refit"), random.Random(0)
    senses, reviews = [], [toy.REVIEWS.splitlines()[0]]
    for number in range(120):
        form = "".join(generator.sample("bcdfghjklmnpq", 5))
        keys, origin = [f"{form}%1:06:0{n}::" for n in range(2)], "Old Norse" if number % 2 else "French"
        senses += [(keys[0], RIVER, "1", origin, "one"), (keys[1], MONEY, "2", "French", "other")]
        reviews += (
            f"{form}\t{lemma}\t\t\t\tSo.\tmodel" for lemma in (keys if number % 2 else [" ".join(keys)])
        )
    build(toy.write_recipe(folder, senses, "\n".join(reviews)), folder / "out")
    return folder


def test_refitted_weights_learn_what_the_reviews_go_by(cli, folder):
    fitted, plot = folder / "parameters.json", folder / "plot.svg"
    outcome = cli(
        "refit",
        "--from",
        folder / "out",
        "--reviews",
        folder / "reviews.tsv",
        "--out",
        fitted,
        "--plot",
        plot,
    )
    assert outcome.code == 0, outcome.err
    assert "consensus, held out" in outcome.out
    assert "<svg" in plot.read_text()
    weights = json.loads(fitted.read_text())["apart"]
    assert max(weights, key=weights.get) == "origins_differ"

    layer = build(folder / "recipe.toml", folder / "refitted", parameters=fitted).layer
    for first, second in layer.placements.values():
        apart = {
            variant: first.lemma_ids[variant] != second.lemma_ids[variant] for variant in first.lemma_ids
        }
        assert apart["raw"]
        assert apart["consensus"] == apart["curated"]


def test_gold_teaches_what_a_reviews_doubt_is_worth(cli, folder, tmp_path):
    """The gold disagrees with every review that is unsure, and with no other."""
    reviews, gold = read_reviews(folder / "reviews.tsv"), ["sense_key,group"]
    doubted = set(sorted(reviews)[::3])
    for form, lemmas in reviews.items():
        is_split = (len(lemmas) > 1) != (form in doubted)
        gold += (f"{form}%1:06:0{n}::,{n * is_split}" for n in range(2))
    hedged = {form: tuple(replace(x, certainty="unsure") for x in reviews[form]) for form in doubted}
    write_reviews({**reviews, **hedged}, tmp_path / "hedged.tsv")
    (tmp_path / "gold.csv").write_text("\n".join(gold))
    options = (
        "--from",
        folder / "out",
        "--reviews",
        tmp_path / "hedged.tsv",
        "--out",
        tmp_path / "fitted.json",
    )
    assert "reviewed, against gold" in cli("refit", tmp_path / "gold.csv", *options).out
    weights = json.loads((tmp_path / "fitted.json").read_text())["reviewed"]
    assert weights["doubt"] == min(weights.values()) < -1


def test_too_few_reviews(cli, toy_recipe, toy_release):
    outcome = cli("refit", "--from", toy_release, "--reviews", toy_recipe.with_name("reviews.tsv"))
    assert outcome.code == 1
    assert "at least 50" in outcome.err
