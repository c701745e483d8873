"""The committed release."""

from collections import Counter

import pytest

from wn_homonymy import build, load
from wn_homonymy.core.review import read_reviews
from wn_homonymy.pipeline.recipe import read_recipe
from wn_homonymy.release import Release
from wn_homonymy.support.files import file_digest


@pytest.fixture(scope="module")
def shipped():
    return Release()


def test_the_release_was_cut_from_the_committed_evidence_and_reviews(shipped):
    manifest = shipped.manifest
    assert manifest.reviews == (file_digest(shipped.records / "reviews.tsv"),)
    for folder, digests in (shipped.folder, manifest.files), (shipped.records, manifest.inputs):
        assert {name: file_digest(folder / name) for name in digests} == digests
    assert {check.outcome for check in manifest.checks} == {"passed"}


def test_the_scope_is_that_of_the_papers_table_3(shipped):
    words = shipped.base("omw-en:2.0").papers_scope().words
    assert len(words) == 21_740
    by_pos = Counter(pos for senses in words.values() for pos in {sense.pos for sense in senses})
    assert by_pos == {"n": 15_019, "v": 6_226, "a": 6_661, "r": 1_037}


def test_each_origin_names_an_entry_or_is_the_reviewers_own(shipped):
    files = {file.stamp.name: file for file in shipped.evidence.dictionaries}
    for wordform, lemmas in read_reviews(shipped.records / "reviews.tsv").items():
        for lemma in lemmas:
            if lemma.origin and lemma.source != "reviewer":
                name, _, entry = lemma.source.partition(":")
                assert entry in {facts.id for facts in files[name].words[wordform].entries}


def test_each_source_has_the_credit_that_the_recipe_gives_it(shipped):
    recipe, credits = read_recipe(), " ".join(shipped.manifest.credits)
    assert all(source.credit in credits for source in (*recipe.wordnets, *recipe.dictionaries))


def test_regrouping_the_committed_evidence_gives_the_committed_tables(shipped, tmp_path):
    rebuilt = build(None, tmp_path, from_evidence=True)
    for name in "layer.tsv", "lemmas.tsv":
        assert file_digest(rebuilt.folder / name) == shipped.manifest.files[name]


def test_every_key_of_every_wordnet_has_a_lemma(shipped):
    keys = {key.partition("@")[0] for key in shipped.layer.grouping("curated")}
    assert all(s.key in keys for base in shipped.bases() for senses in base.words.values() for s in senses)


def test_words_lead_to_the_right_homonym_and_meet_their_kin():
    layer = load()

    def lemma(word):
        return max(layer.lemmas(word), key=lambda lemma: lemma.count)

    assert layer.lemma("bank%1:17:01::").id in lemma("riverbank").parents
    assert layer.lemma("bank%1:14:00::").id in lemma("banknote").parents
    for a, b in ("shirt", "skirt"), ("frail", "fragile"), ("loyal", "legal"):
        assert layer.common_ancestor(lemma(a), lemma(b))
    assert layer.common_ancestor(lemma("dull"), lemma("dally")) is None
    assert layer.relation("march%1:28:00::", "march%2:38:00::") == "homonyms"
    assert lemma("knight") in layer.homophones(lemma("night"))
