import json
import random

import pytest
import toy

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


def test_too_few_reviews(cli, toy_recipe, toy_release):
    outcome = cli("refit", "--from", toy_release, "--reviews", toy_recipe.with_name("reviews.tsv"))
    assert outcome.code == 1
    assert "at least 50" in outcome.err
