import csv

import pytest
import toy

from wn_homonymy.core.review import read_reviews
from wn_homonymy.pipeline import build
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError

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
        ([lemma("cno", "n1 v1")], "the layer has no wordform 'cno'"),
        ([lemma("con", "n1 v1", etymon="#NAME?")], "the etymon is #NAME?, a spreadsheet's error"),
        ([lemma("con", "n1 v1", origin="Latin", etymon="c?n")], "save as UTF-8"),
        ([lemma("con", "n1", row="entry")], "typed on this `entry` row would be lost"),
        ([lemma("con", "n1 v1", parents="bat")], "name one of bat-1, bat-2"),
        ([lemma("con", "n1 v1", parents="confidence")], "the parent confidence is no sense key"),
        ([lemma("con", "n1 v1", parents="n1")], "cannot be its own parent"),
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


def test_a_users_review_outlives_a_release_that_adds_and_reviews_a_sense(tmp_path):
    added = "bat%1:06:01::"
    recipe = toy.write_recipe(
        tmp_path, reviews=toy.REVIEWS.replace("bat%2:35:00::", f"bat%2:35:00:: {added}")
    )
    toy.write_wordnet(tmp_path / "later.xml", [*toy.SENSES, (added, "a metal stick for hitting a ball")], "2")
    recipe.write_text(recipe.read_text() + '[[wordnets]]\npath = "later.xml"\n')
    toy.cut(recipe)
    (mine := tmp_path / "mine.tsv").write_text(toy.REVIEWS)
    grouping = build(recipe, tmp_path / "out", reviews=[mine]).layer.grouping("curated")
    assert grouping[added] == grouping["bat%1:06:00::"] != grouping["bat%1:05:00::"]


def proposed(rows, wordform):
    return next(row for row in rows if (row["wordform"], row["row"]) == (wordform, "proposed"))


@pytest.mark.parametrize("change", [{"senses": "n1 n2"}, {"origin": "Danish"}, {"text": "My reason."}])
def test_a_correction_without_a_reason_is_pointed_out(worksheet, hand_in, change):
    assert "differs" not in hand_in([*worksheet, lemma("con", "n1 v1")]).err
    proposed(worksheet, "bank").update(change)
    outcome = hand_in([*worksheet, lemma("con", "n1 v1")])
    assert outcome.code == 0
    assert "'bank' differs from the layer, but has no `reason`" in outcome.err


def test_what_a_spreadsheet_corrects_is_read_as_meant(worksheet, hand_in, tmp_path):
    assert hand_in([*worksheet, lemma("O’clock", "R1, r2", origin="English", etymon="TRUE")]).code == 0
    assert read_reviews(tmp_path / "reviews.tsv")["o'clock"][0].etymon == "true"


def test_an_origin_corrected_to_unknown_is_no_longer_taken(worksheet, hand_in, tmp_path):
    proposed(worksheet, "null").update(origin="unknown", reason="Doubtful.")
    hand_in(worksheet)
    assert read_reviews(tmp_path / "reviews.tsv")["null"][0].formation == "unknown"


@pytest.mark.parametrize(
    ("saved", "encoding", "meant"),
    [
        ("b?tt", "cp1252", "bātt"),
        ("batt", "cp1252", "bātt"),
        ("batt", "utf-8", "batt"),
        ("bitt", "cp1252", "bitt"),
    ],
)
def test_letters_that_a_code_page_lost_are_put_back(cli, tmp_path, saved, encoding, meant):
    recipe = toy.write_recipe(tmp_path, reviews=toy.REVIEWS.replace("batt", "bātt"))
    made_from = "--from", build(recipe, tmp_path / "out").folder
    sheet, mine = tmp_path / "sheet.tsv", tmp_path / "mine.tsv"
    cli("review", "Bat", "--recipe", recipe, "--out", sheet, *made_from)
    text = sheet.read_text("utf-8-sig").replace("reviewer\t", "reviewer\tSeen…").replace("bātt", saved)
    sheet.write_text(text, encoding)
    cli("review", "read", sheet, "--labeller-kind", "human", "--reviews", mine, *made_from)
    assert read_reviews(mine)["bat"][1].etymon == meant


def test_a_users_own_column_is_not_dropped_in_silence(worksheet, hand_in, tmp_path, caplog):
    path, text = tmp_path / "reviews.tsv", toy.REVIEWS.replace("origin", "orgin")
    path.write_text(text)
    read_reviews(path)
    assert "the column orgin is not read" in caplog.text
    assert "would lose its column orgin" in hand_in([*worksheet, lemma("con", "n1 v1")]).err
    assert path.read_text() == text


def test_a_count_below_one_is_refused(cli, toy_release, tmp_path):
    assert "1 or more" in cli("review", "--count=-1", "--from", toy_release, "--out", tmp_path / "w.tsv").err


def review_file(path, *lemmas):
    rows = (f"{keys.partition('%')[0]}\t{keys}\t\t\t\tChecked.\thuman\n" for keys in lemmas)
    path.write_text(HEADER + "".join(rows))
    return path


@pytest.fixture
def cut_recipe(tmp_path):
    """A recipe that has a previous release."""
    recipe = toy.write_recipe(tmp_path / "toy")
    toy.cut(recipe)
    return recipe


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("bat%1:05:00::", "no lemma of 'bat' has bat%1:06:00:: bat%2:35:00::"),
        ("con%1:04:00::", "no lemma of 'con' has con%2:41:00::"),
        ("oter%1:05:00::", "'oter' is in none of the wordnets"),
    ],
)
def test_a_review_that_cannot_apply_as_written_stops_the_build(cut_recipe, tmp_path, keys, cause):
    with pytest.raises(InputError, match=f"mine.tsv, line 2: {cause}"):
        build(cut_recipe, tmp_path / "out", reviews=[review_file(tmp_path / "mine.tsv", keys)])


def test_a_newer_sense_draws_a_warning_in_every_later_build(cut_recipe, caplog):
    toy.write_recipe(cut_recipe.parent, [*toy.SENSES, ("bat%1:06:01::", "a metal stick", "", "", "")])
    for _ in range(2):
        toy.cut(cut_recipe)
    assert caplog.text.count("no lemma of 'bat' has bat%1:06:01::; each follows") == 2


def test_a_review_that_is_not_applied_draws_a_warning(cut_recipe, tmp_path, caplog):
    toy.write_recipe(cut_recipe.parent, [sense for sense in toy.SENSES if not sense[0].startswith("con")])
    cut_recipe.with_name("reviews.tsv").unlink()
    first = review_file(tmp_path / "first.tsv", "con%1:04:00:: con%2:41:00::")
    second = review_file(tmp_path / "second.tsv", "con%1:04:00::", "con%2:41:00::")
    build(cut_recipe, tmp_path / "out", reviews=[first, second])
    assert "reviews.tsv, does not exist" in caplog.text
    assert "second.tsv overrules this review of 'con'" in caplog.text
    assert "second.tsv, line 2: not applied" in caplog.text


def test_a_review_follows_its_sense_when_another_wordnet_reuses_the_key(cli, tmp_path):
    """In the later wordnet the animal is gone, and the stick has its key."""
    recipe = toy.write_recipe(tmp_path / "toy")
    ilis = {sense[0]: f"i{900000 + number}" for number, sense in enumerate(toy.SENSES)}
    animal, stick, verb = (sense for sense in toy.SENSES if sense[0].startswith("bat%"))
    later = toy.write_wordnet(
        recipe.with_name("later.xml"),
        [(animal[0], *stick[1:]), verb],
        version="2",
        ilis={**ilis, animal[0]: ilis[stick[0]]},
    )
    with recipe.open("a") as file:
        file.write('[[wordnets]]\npath = "later.xml"\n')
    current = toy.cut(recipe).folder
    sources = "--recipe", recipe, "--wordnet", later

    cli("review", "bat", *sources, "--from", current, "--out", tmp_path / "sheet.tsv")
    assert f"n1\t\t\t\t{stick[0]}" in (tmp_path / "sheet.tsv").read_text("utf-8")
    for reviews in (), ("--reviews", recipe.with_name("reviews.tsv")):
        assert cli("build", *sources, *reviews, "--out", tmp_path / "out").code == 0
        rows = Release(tmp_path / "out").layer.placements["bat"]
        assert [row.basis for row in rows] == ["reviewed", "reviewed"]
        assert len({row.lemma_ids["curated"] for row in rows}) == 1


def test_the_details_of_a_lemma_are_recorded(worksheet, hand_in, tmp_path):
    noun = lemma("con", "n1", guideword="trick", descent="Latin: contrā", pronunciations="/kɒn/")
    verb = lemma("con", "v1", guideword="cheat", parents="N1 bat-2 otter", affixes="-ed", certainty="unsure")
    assert hand_in([*worksheet, noun, verb]).code == 0
    noun, verb = read_reviews(tmp_path / "reviews.tsv")["con"]
    assert (noun.guideword, str(*noun.descent), noun.pronunciations) == ("trick", "Latin contrā", ("kɒn",))
    assert verb.parents == ("con%1:04:00::", "bat%1:06:00::", "otter%1:05:00::")
    assert (verb.affixes, verb.certainty) == (("-ed",), "unsure")


@pytest.mark.parametrize(
    ("change", "origin", "descent", "formation", "source"),
    [
        ({}, "la", ["Latin nullus"], "taken", "table:null:1"),
        ({"origin": "French", "etymon": "nul"}, "fr", [], "taken", "reviewer"),
        ({"etymon": "nūllus"}, "la", [], "taken", "reviewer"),
        ({"descent": "French: nul < Latin: nullus"}, None, ["French nul", "Latin nullus"], "taken", ""),
        ({"parents": "otter"}, None, [], "derived", ""),
        ({"formation": "imitative"}, "la", ["Latin nullus"], "imitative", "reviewer"),
    ],
)
def test_a_corrected_origin_keeps_nothing_of_the_old(
    worksheet, hand_in, tmp_path, change, origin, descent, formation, source
):
    proposed(worksheet, "null").update(change, reason="Checked.")
    assert hand_in(worksheet).code == 0
    (found,) = read_reviews(tmp_path / "reviews.tsv")["null"]
    assert (found.origin and found.origin.code, [*map(str, found.descent)]) == (origin, descent)
    assert (found.formation, found.source) == (formation, source)


@pytest.mark.parametrize("separator", [",", ";"])
def test_the_review_file_keeps_its_link_title_and_separator(worksheet, hand_in, tmp_path, separator):
    (kept := tmp_path / "kept.csv").write_text("Mine\n" + toy.REVIEWS.replace("\t", separator))
    (tmp_path / "reviews.tsv").symlink_to(kept)
    assert hand_in([*worksheet, lemma("con", "n1 v1")]).code == 0
    assert (tmp_path / "reviews.tsv").is_symlink()
    assert read_reviews(kept).keys() == {"bat", "con"}
    assert kept.read_text().startswith(f"\ufeffMine\nwordform{separator}senses")


def test_a_newer_wordnets_senses_are_reviewed(cli, cut_recipe, tmp_path):
    """It adds a sense and a phrase, and gives the animal's key to another sense."""
    animal = "bat%1:05:00::"
    added = [(animal, "a cap that miners wore"), ("bat%1:06:01::", "a brick"), ("give up%2:40:00::", "yield")]
    senses = [(key.replace(animal, "bat%1:05:07::"), gloss) for key, gloss, *_ in toy.SENSES] + added
    newer = toy.write_wordnet(tmp_path / "newer.xml", senses, "2")
    newer.write_text(newer.read_text().replace("give up%", "give_up%"))
    sources, made_from = (
        ("--recipe", cut_recipe, "--wordnet", newer),
        ("--from", cut_recipe.with_name("current")),
    )
    sheet, mine = tmp_path / "sheet.tsv", tmp_path / "mine.csv"
    assert cli("review", "bat", "Give_up", *sources, *made_from, "--out", sheet).code == 0
    assert sheet.read_text().count("(new) ") == 3
    rows = ["bat\tlemma\tn1", "bat\tlemma\tn2 v1 n4", "bat\tlemma\tn3", "give up\tlemma\tv1"]
    sheet.write_text(sheet.read_text() + "".join(f"{row}\t\t\t\t\tSeen.\n" for row in rows))
    assert cli("review", "read", sheet, "--labeller-kind", "human", "--reviews", mine, *made_from).code == 0
    assert mine.read_text("utf-8-sig").startswith("wordform,senses")
    assert cli("build", *sources, "--reviews", mine, "--out", tmp_path / "out").code == 0
    layer = Release(tmp_path / "out").layer
    assert {lemma.sense_keys for lemma in layer.word("bat", "curated").values()} == {
        ("bat%1:05:07::",),
        ("bat%1:06:00::", "bat%1:06:01::", "bat%2:35:00::"),
        (animal,),
    }
    assert layer.lemmas["give up"][-1].status == "reviewed"


def test_a_worksheet_needs_no_wordnet_or_dictionary(cli, toy_release, tmp_path):
    (recipe := tmp_path / "recipe.toml").write_text(
        '[[wordnets]]\nspecifier = "oewn:2024"\n[[dictionaries]]\nkind = "chambers"\nfile = "absent"\n'
    )
    outcome = cli("review", "otter", "--recipe", recipe, "--from", toy_release, "--out", tmp_path / "w.tsv")
    assert outcome.code == 0, outcome.err
    assert "synonyms in place of glosses" in outcome.err
    assert [line.split("\t")[1] for line in (tmp_path / "w.tsv").read_text().splitlines()[1:]] == [
        "sense",
        "proposed",
    ]
