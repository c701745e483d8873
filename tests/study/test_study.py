import json
import shutil
import sys
from dataclasses import replace

import pytest
from lxml import etree

from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.study import systems
from wn_homonymy.study.corpus import Corpus
from wn_homonymy.study.results import judge
from wn_homonymy.study.systems import System
from wn_homonymy.study.words import draw_sample
from wn_homonymy.support.errors import InputError


def forms(words):
    return {word.wordform for word in words}


def test_every_method_finds_homonyms_that_usage_does_reveal(world, whole_study):
    assert forms(whole_study.sample.homonyms) == set(world.homonyms)
    assert forms(whole_study.sample.controls) == set(world.controls)
    results = whole_study.results
    for method in ("Ward", "MeanShift", "DBSCAN", "Pair classifier", "Word classifier", "Layer: raw"):
        assert results[method].ari > 0.8, method
        assert results[method].scores.word_f1 > 0.8, method
    assert (results["Never split"].ari, results["Never split"].scores.word_recall) == (0, 0)
    apart = results["Every sense apart"].scores
    assert (apart.word_precision, apart.word_recall) == (0.5, 1)


def test_scores_ignore_the_names_of_clusters(whole_study):
    sample = whole_study.sample
    renamed = System(
        "x", {word.wordform: tuple(7 - group for group in word.groups) for word in sample.scored}
    )
    result = judge(renamed, sample, 0)
    assert (result.ari, result.scores.accuracy, result.scores.pair_f1, result.scores.word_f1) == (1, 1, 1, 1)


def test_a_words_own_labels_do_not_reach_its_grouping(whole_study):
    sample, clouds = whole_study.sample, dict(whole_study.clouds)
    word = next(word for word in sample.homonyms if word.wordform == "fep")
    lie = replace(word, labels={key: replace(label, group=key) for key, label in word.labels.items()})
    clouds["fep"] = replace(clouds["fep"], word=lie)
    sample = replace(sample, homonyms=tuple(lie if each is word else each for each in sample.homonyms))
    for system in (*systems.clusterers(sample, clouds), *systems.classifiers(sample, clouds)):
        before = whole_study.results[system.name].words["fep"]
        if system.settings:
            assert (system.clusters["fep"], system.settings["fep"]) == (before.clusters, before.setting)
    for training, held_out in sample.folds():
        assert not forms(training) & forms(held_out)


def test_groups_from_the_layer_and_controls_of_the_same_size(world):
    study = world.run(["Wug", "null", "wug", "blick"], gold=None)
    assert [word.wordform for word in study.sample.homonyms] == ["wug", "null"]
    assert forms(study.sample.controls) == {"bouba", "blick"}
    assert len(study.sample.tuning) == 8
    assert list(study.sample.left_out) == ["blick"]
    assert not any(name.startswith("Layer") for name in study.results)


def test_the_layers_groups_go_by_their_guidewords(world, tmp_path):
    world.run("null", gold=None).write(tmp_path)
    assert {"river", "coin"} <= set(etree.parse(tmp_path / "plots/null-clusters.svg").getroot().itertext())


@pytest.mark.parametrize(("tuning", "occurrences", "count"), [(None, 1, 10), (None, 3000, 80), (7, 1, 14)])
def test_the_words_to_tune_on_are_as_many_as_the_scored_words_warrant(tuning, occurrences, count):
    """Word n is a homonym if n is even, and each of its senses has n + 1 occurrences."""
    labels = {f"{n}%{s}": Label(str(n), "n", str(s * (n % 2 == 0))) for n in range(100) for s in (0, 1)}
    tagged = {key: [None] * (int(label.wordform) + 1) for key, label in labels.items()}
    tagged["0%0"] *= 10 * occurrences
    gold = Gold("x", "table", labels)
    sample = draw_sample(
        ["0"], Corpus("x", tagged), gold=gold, controls=gold, layer=gold, tuning=tuning, seed=0
    )
    assert (len(sample.tuning), sum(word.is_homonym for word in sample.tuning)) == (count, count // 2)


def test_the_layer_fills_in_for_a_gold_of_one_word(world, tmp_path):
    rows = world.gold.read_text().splitlines(keepends=True)
    (gold := tmp_path / "mine.tsv").write_text(rows[0] + "".join(r for r in rows if r.startswith("con%")))
    study = world.run("con", gold=gold)
    assert study.results["Ward"].ari == 1
    assert "The layer chose 1 of the controls" in study.summary()[-1]
    assert world.run("con", gold=gold, controls=world.gold).sample.controls[0].source == "truth"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nonesuch"], "'nonesuch' is unknown to the layer"),
        (["blick"], "'blick' has only one group of the layer attested in tiny"),
        (["unheard"], "'unheard' is never tagged in tiny"),
        (["--preset", "saha"], "'wake' is unknown"),
        (["wug", "--tuning", "0"], "no homonym besides 'wug'"),
        (["--window=-1"], "window must be from 0"),
    ],
)
def test_what_cannot_be_studied_gets_a_message(world, cli, tmp_path, arguments, message):
    outcome = cli("study", *arguments, *world.options, "--out", tmp_path / "out")
    assert outcome.code == 1
    assert message in outcome.err
    assert not (tmp_path / "out").exists()


def test_a_missing_corpus_model_or_extra_gets_a_message(world, cli, tmp_path, monkeypatch):
    assert "no such corpus" in cli("study", "--corpus", tmp_path / "none.xml").err
    assert "Cannot load the model" in cli("study", *world.options[:-1], "--model", tmp_path).err
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "needs torch: pip install 'wn-homonymy[study]'" in cli("study").err


def test_a_run_replaces_the_last_and_leaves_other_files(world, cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for word in ("null", "o'dax"):
        outcome = cli("study", word, *world.options, "--gold", world.gold, "--out", tmp_path)
        assert outcome.code == 0, outcome.err
    assert "Layer: curated" in outcome.out
    files = {path.name: path for path in tmp_path.rglob("*.*")}
    assert set(files) == {
        "notes.txt",
        "report.html",
        "study.json",
        "o%27dax-clusters.png",
        "o%27dax-clusters.svg",
    }
    assert files["o%27dax-clusters.png"].read_bytes().startswith(b"\x89PNG")
    texts = set(etree.parse(files["o%27dax-clusters.svg"].open("rb")).getroot().itertext())
    assert {"Ward", "MeanShift", "DBSCAN", "t-SNE", "LLE", "group g1"} <= texts
    record = json.loads(files["study.json"].read_text())
    assert list(record["homonyms"]["o'dax"].values()) == ["g0", "g0", "g1"]
    assert record["methods"]["Ward"]["words"]["o'dax"]["clusters"] == [0, 0, 1]


@pytest.fixture(scope="module")
def wug_study(world):
    return world.run("wug")


def test_somebody_elses_report_is_not_overwritten(wug_study, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match="in the way"):
        wug_study.write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_report_in_a_browser(world, wug_study, tmp_path):
    from playwright.sync_api import sync_playwright

    report = wug_study.write(tmp_path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(report.as_uri())

        def distinct(attribute):
            return len({point.get_attribute(attribute) for point in page.locator(".point").all()})

        assert page.locator(".legend").text_content() == "● group g0 · ✖ group g1"
        assert (distinct("aria-label"), distinct("d"), distinct("fill")) == (5, 2, 2)
        page.locator(".point").last.hover()
        assert page.locator(".gloss").text_content().startswith("coin debt")
        page.locator(".point").first.focus()
        assert page.locator(".gloss").text_content().startswith("river reed")
        assert page.locator(".gloss").text_content().endswith(world.markup)
        assert page.locator(".sample").text_content().endswith(world.markup)
        assert page.locator(".sample mark").text_content() == "wug"

        place = page.locator(".point").first.get_attribute("transform")
        page.select_option("#method", "Every sense apart")
        page.select_option("#projection", "LLE")
        assert distinct("fill") == 5
        assert page.locator(".point").first.get_attribute("transform") != place
        assert (requests, errors, page.locator("img").count()) == ([report.as_uri()], [], 0)
