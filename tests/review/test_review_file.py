"""The review file, and how a build applies it."""

import logging
import random

import pytest
import toy

from wn_homonymy.core.review import read_reviews, write_reviews
from wn_homonymy.pipeline import build
from wn_homonymy.pipeline.recipe import read_recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.release import Release
from wn_homonymy.release.history import History
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.inventory import take_inventory

RIVER, FIRM, BUILDING, PAY = (sense[0] for sense in toy.SENSES[:4])
ANIMAL, STICK, HIT = (sense[0] for sense in toy.SENSES[4:7])
BATTY = "batty%3:01:00:: batty%3:01:01::"


def review_file(path, *lemmas):
    """Each lemma is its sense keys and its other cells."""
    rows = [
        {"wordform": keys.partition("%")[0], "senses": keys, "reason": "Checked.", "labeller_kind": "human"}
        | cells
        for keys, cells in lemmas
    ]
    columns = list({name: 0 for row in rows for name in row})
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    path.write_text("\n".join(map("\t".join, lines)), encoding="utf-8")
    return path


@pytest.fixture
def resolve(toy_release, toy_recipe, tmp_path):
    """A user's reviews as a build on these senses has them, when the toy is the previous release."""

    def run(*lemmas, senses=toy.SENSES):
        ilis = {sense[0]: f"i{900000 + number}" for number, sense in enumerate(toy.SENSES)}
        inventory = take_inventory([read_base(toy.write_wordnet(tmp_path / "now.xml", senses, ilis=ilis))])
        release = Release(toy_release)
        files = ReviewFiles.read(
            read_recipe(toy_recipe).reviews, [review_file(tmp_path / "mine.tsv", *lemmas)]
        )
        return files.resolve(inventory, History(placements=release.layer.placements, release=release))

    return run


def test_every_column_is_read_and_written_back(tmp_path):
    edge = {
        "guideword": "river  edge",
        "descent": "non: bakki < ?Proto-Germanic: *bankô < Latin",
        "pronunciations": "/bæŋk/, /bɑ ŋk/",
        "certainty": "Likely",
    }
    money = {"parents": "?Turkey + give_up", "affixes": "un-; -ed", "pronunciations": "-"}
    reviews = read_reviews(review_file(tmp_path / "a.tsv", (RIVER, edge), (FIRM, money), (PAY, {})))
    river, firm, pay = reviews["bank"]
    assert (river.guideword, river.certainty, river.formation) == ("river edge", "likely", "taken")
    assert [(str(step), step.code, step.is_guess) for step in river.descent] == [
        ("Old Norse bakki", "non", False),
        ("Proto-Germanic *bankô", "gem-pro", True),
        ("Latin", "la", False),
    ]
    assert (firm.parents, firm.is_guess, firm.affixes) == (("Turkey", "give_up"), True, ("un-", "-ed"))
    assert [lemma.pronunciations for lemma in (river, firm, pay)] == [("bæŋk", "bɑ ŋk"), (), None]
    assert (firm.formation, pay.formation) == ("derived", "")
    write_reviews(reviews, tmp_path / "b.tsv")
    assert read_reviews(tmp_path / "b.tsv") == reviews


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"descent": "Old Norse bakki"}, "'Old Norse bakki' is not a language"),
        ({"descent": "French: banc, Frankish: *bank"}, "put ` < ` between the steps"),
        ({"descent": "Old Norse: b?kki"}, "save as UTF-8"),
        ({"descent": " < ".join(["la: x"] * 101)}, "the limit is 100"),
        ({"descent": "Old Norse: bakki", "origin": "French"}, "French is no step of the descent"),
        ({"pronunciations": "/bæ?k/"}, "save as UTF-8"),
        ({"certainty": "very"}, "not one of: sure, likely, unsure"),
        ({"guideword": "the edge of a river"}, "more than four words"),
        ({"guideword": "money"}, "line 2 has the guideword 'money' too"),
        ({"affixes": "#NAME?"}, "a spreadsheet's error"),
    ],
)
def test_a_faulty_cell_is_named(tmp_path, cells, cause):
    with pytest.raises(InputError, match=f"a.tsv, line 3: .*{cause}"):
        read_reviews(review_file(tmp_path / "a.tsv", (FIRM, {"guideword": "money"}), (RIVER, cells)))


def test_any_cells_are_refused_or_survive_a_rewrite(tmp_path):
    draw, read = random.Random(0), 0
    pieces = ["la", "Old Norse", ": ", " < ", "?", "/", "-", " ", "+", ",", "_", "ā", "'", "=", "x%1", "sure"]
    for _ in range(600):
        columns = draw.sample(["guideword", "parents", "affixes", "descent", "pronunciations", "etymon"], 2)
        cells = {name: "".join(draw.choices(pieces, k=draw.randrange(6))) for name in columns}
        try:
            reviews = read_reviews(review_file(tmp_path / "a.tsv", (RIVER, cells)))
        except InputError:
            continue
        write_reviews(reviews, tmp_path / "b.tsv")
        assert read_reviews(tmp_path / "b.tsv") == reviews, cells
        read += 1
    assert read > 200


@pytest.mark.parametrize(
    ("parent", "meant"), [(HIT, HIT), (HIT.upper(), HIT), ("bat-2", STICK), ("Otter", "otter%1:05:00::")]
)
def test_a_parent_is_a_key_an_id_or_a_word(resolve, parent, meant):
    assert resolve((BATTY, {"parents": parent}))["batty"][0].parents == (meant,)


@pytest.mark.parametrize(
    ("parent", "cause"),
    [("bat", "name one of bat-1, bat-2"), ("bat-7", "no sense key"), ("bat%1:05:09::", "no sense key")],
)
def test_a_parent_that_names_no_one_lemma_is_refused(resolve, parent, cause):
    with pytest.raises(InputError, match=f"mine.tsv, line 2: .*{cause}"):
        resolve((BATTY, {"parents": parent}))


def test_a_parent_outlives_its_sense_and_goes_with_its_lemma(resolve):
    senses = [sense for sense in toy.SENSES if sense[0] not in (ANIMAL, STICK)]
    assert resolve((BATTY, {"parents": f"{ANIMAL} {STICK}"}), senses=senses)["batty"][0].parents == (HIT,)


def test_a_wordnet_with_only_some_of_a_words_senses(tmp_path):
    """The reason stands on the lemma that the wordnet lacks."""
    recipe = toy.write_recipe(tmp_path)
    review_file(tmp_path / "reviews.tsv", (RIVER, {}), (f"{FIRM} {BUILDING} {PAY}", {"reason": ""}))
    toy.cut(recipe)
    ilis = {FIRM: "i900001", BUILDING: "i900002"}
    toy.write_wordnet(tmp_path / "toy.xml", toy.SENSES[1:3], ilis=ilis)
    (lemma,) = build(recipe, tmp_path / "out").layer.word("bank", "curated").values()
    assert (lemma.sense_keys, lemma.status, lemma.reason) == ((FIRM, BUILDING), "reviewed", "Checked.")


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_a_review_of_version_1_leaves_an_acronym_its_own_lemma(tmp_path, caplog, is_reviewed):
    name = "BAT%1:18:00::"
    ours = toy.REVIEWS + is_reviewed * f"bat\t{name}\t\t\t\t\tmodel\ttoy-model\n"
    recipe = toy.write_recipe(tmp_path, [*toy.SENSES, (name, "best available technology", "", "", "")], ours)
    toy.cut(recipe)
    mine = review_file(tmp_path / "mine.tsv", (f"{ANIMAL} {STICK} {HIT}", {}))
    lemmas = build(recipe, tmp_path / "out", reviews=[mine]).layer.word("bat", "curated").values()
    assert [(x.spellings, x.labeller_kind) for x in lemmas] == [
        (("bat",), "human"),
        (("BAT",), "model" * is_reviewed),
    ]
    assert "no lemma of" not in caplog.text


def test_a_build_says_how_many_reviews_it_applied(resolve, caplog):
    caplog.set_level(logging.INFO, "wn_homonymy")
    resolve((BATTY, {}), ("otter%1:05:00::", {}))
    ours, theirs = caplog.messages[-2:]
    assert "of 1 wordform from" in ours and ours.endswith("reviews.tsv")
    assert "of 2 wordforms from" in theirs and theirs.endswith("mine.tsv")
