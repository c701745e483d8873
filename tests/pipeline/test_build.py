import gzip
import json

import pytest
import toy

from wn_homonymy.pipeline import build
from wn_homonymy.pipeline.recipe import read_recipe, with_overrides
from wn_homonymy.release import Release


def lemmas(release, wordform, variant="curated"):
    return [row.lemma_ids[variant] for row in release.layer.placements[wordform]]


def test_homonyms_are_split_and_polysemes_are_not(toy_release):
    release = Release(toy_release)
    for variant in ("raw", "between_pos", "consensus", "curated"):
        assert lemmas(release, "bank", variant) == ["bank-1", "bank-2", "bank-2", "bank-2"]
        assert lemmas(release, "newspaper", variant) == ["newspaper-1"] * 2
    assert lemmas(release, "otter") == ["otter-1"]


def test_each_sense_says_why_it_is_in_its_lemma(toy_release):
    rows = {form: rows[0] for form, rows in Release(toy_release).layer.placements.items()}
    assert {form: rows[form].basis for form in ("bank", "bat", "batty", "newspaper", "zorble")} == {
        "bank": "aligned",
        "bat": "reviewed",
        "batty": "inherited",
        "newspaper": "one entry only",
        "zorble": "no entry found",
    }
    assert rows["zorble"].confidence is None
    assert 0.5 < rows["bat"].confidence < 1


def test_cold_warm_and_regrouped_builds_are_byte_identical(toy_recipe, toy_release, tmp_path, monkeypatch):
    warm = build(toy_recipe, tmp_path / "warm")
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    cold = build(toy_recipe, tmp_path / "cold")
    assert toy.contents(warm.folder) == toy.contents(cold.folder) == toy.contents(toy_release)

    recipe = toy.write_recipe(tmp_path / "recipe")
    cut = toy.cut(recipe)
    recipe.with_name("toy.tsv").unlink()
    regrouped = build(recipe, tmp_path / "regrouped", from_evidence=True)
    assert regrouped.manifest.dictionaries[0].obtained.startswith("stored evidence")
    for name in ("layer.tsv", "lemmas.tsv", "lmf/toy-1"):
        assert {k: v for k, v in regrouped.manifest.files.items() if k.startswith(name)} == {
            k: v for k, v in cut.manifest.files.items() if k.startswith(name)
        }


def test_no_gloss_or_definition_is_released(toy_release):
    for name, content in toy.contents(toy_release).items():
        assert b"sloping" not in (gzip.decompress(content) if name.endswith(".gz") else content), name


def test_ids_last_from_one_cut_to_the_next(tmp_path):
    recipe = toy.write_recipe(tmp_path)
    toy.cut(recipe)
    first = (tmp_path / "ids.tsv").read_text()
    merged = toy.REVIEWS + "bank\t" + " ".join(s[0] for s in toy.SENSES[:4]) + "\t\t\t\tOne root.\thuman\t\n"
    toy.write_recipe(tmp_path, [s for s in toy.SENSES if not s[0].startswith("con%")], merged)
    release = toy.cut(recipe)
    assert lemmas(release, "bank") == ["bank-2"] * 4
    assert (tmp_path / "ids.tsv").read_text().startswith(first)
    assert [(e.lemma, e.successor) for e in release.retired("curated")] == [
        ("bank-1", "bank-2"),
        ("con-1", ""),
    ]


def test_a_key_does_not_carry_its_lemma_to_another_meaning(toy_recipe, tmp_path):
    """The later wordnet gives the river's key to a new money sense, and the river a new key."""
    later = [("bank%1:17:09::", *toy.SENSES[0][1:]), *toy.SENSES[1:]]
    later.append(("bank%1:17:01::", "a firm that keeps and lends money online", "", "", ""))
    wordnets = [toy_recipe.with_name("toy.xml"), toy.write_wordnet(tmp_path / "later.xml", later, "2")]
    release = build(with_overrides(read_recipe(toy_recipe), wordnets), tmp_path / "out")

    def grouping(specifier):
        bank = release.project(specifier).words[0]
        return {member.key: group.id for group in bank.lemmas for member in group.senses}

    old, new = grouping("toy:1"), grouping("toy:2")
    assert new["bank%1:17:09::"] == old["bank%1:17:01::"] != new["bank%1:17:01::"] == new["bank%1:14:00::"]


def test_other_formats_and_variants_are_one_option_away(cli, toy_recipe, tmp_path):
    options = "--variant", "within_pos", "--rdf-format", "nt", "--rdf-format", "jsonld"
    outcome = cli("build", "--recipe", toy_recipe, "--out", tmp_path, *options)
    assert outcome.code == 0, outcome.err
    assert "covers 8 wordforms" in outcome.err
    assert {path.name for path in (tmp_path / "rdf").iterdir()} == {
        f"toy-1-within_pos.{suffix}.gz" for suffix in ("ttl", "nt", "jsonld")
    }


@pytest.mark.parametrize("proximity", ["dot", "cosine", "euclidean"])
def test_align_scores_every_candidate_and_only_where_there_is_a_choice(cli, toy_recipe, tmp_path, proximity):
    assert cli("align", "--recipe", toy_recipe, "--proximity", proximity, "--out", tmp_path).code == 0
    stamp, *lines = map(json.loads, gzip.decompress((tmp_path / "table.jsonl.gz").read_bytes()).splitlines())
    words = dict(lines)
    best, other = words["bank"]["candidates"]["bank%1:17:01::"]
    assert stamp["proximity"] == proximity
    assert (best["entry"], other["entry"]) == ("bank:2", "bank:1")
    assert best["score"] > other["score"]
    assert words["bank"]["candidates"]["bank%2:40:00::"] == [{"entry": "bank:1"}]


def test_evidence_from_different_models_is_never_mixed(cli, tmp_path):
    recipe = toy.write_recipe(tmp_path)
    toy.cut(recipe)
    outcome = cli(
        "build", "--recipe", recipe, "--from-evidence", "--model", "other", "--out", tmp_path / "out"
    )
    assert outcome.code == 1
    assert "never mixed" in outcome.err


def test_what_is_made_from_the_oed_stays_out_of_the_recipes_folders(cli, toy_recipe):
    outcome = cli("build", "--recipe", toy_recipe, "--dictionary", "oed=http://127.0.0.1:1", "--cut")
    assert outcome.code == 1
    assert "not redistributable" in outcome.err


def test_a_named_source_that_is_missing_is_an_error(cli, toy_recipe, tmp_path):
    outcome = cli("build", "--recipe", toy_recipe, "--dictionary", "gcide=nowhere", "--out", tmp_path / "out")
    assert outcome.code == 1
    assert "nowhere" in outcome.err
    assert not (tmp_path / "out").exists()


def test_a_wordform_with_thousands_of_senses(tmp_path):
    senses = [
        (f"bank%1:{n // 100:02}:{n % 100:02}::", f"{toy.SENSES[n % 2][1]} {n % 10}", *toy.SENSES[n % 2][2:])
        for n in range(2000)
    ]
    recipe = toy.write_recipe(tmp_path, senses, toy.REVIEWS.splitlines()[0])
    assert lemmas(build(recipe, tmp_path / "out"), "bank") == ["bank-1", "bank-2"] * 1000
