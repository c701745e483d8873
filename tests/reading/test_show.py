import json

import pytest


@pytest.fixture
def show(cli, release, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    return lambda *arguments: cli("show", *arguments, "--from", release)


def test_without_a_wordnet_it_says_how_to_get_glosses(show):
    lines = show("bank").out.splitlines()
    assert lines[:15] == [
        "bank  2 lemmas  (curated, old:3.0)",
        "",
        "river edge  bank-1  /bæŋk/  (automatic)",
        "  from Old Norse banki < Proto-Germanic *bankô",
        "  doublet of bench-1; sounds like banque-1",
        "  n 1   75%  bank%1:17:01::",
        "",
        "money  bank-2  (reviewed, model-labelled)",
        "  from Italian banca < Proto-Germanic *bankô",
        "  n 2   75%  bank%1:14:00::  money house",
        "  v 1   75%  bank%2:40:00::",
        "",
        "bank-1 and bank-2 are cognate: they meet at Proto-Germanic *bankô.",
        "",
        "A percentage is the chance that the sense is in the right lemma.",
    ]
    assert "python -m wn download" in lines[-1]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("zib", "zib%1:06:00::  a kind of bench"),
        ("banker", "formed from bank-2 (money) + -er"),
        ("banks", "See also: banks."),
        ("Banks", "banks-1  Banks"),
        ("mice", "mouse-1"),
        ("résumé", "resume-1"),
        ("bank%1:14:00::", "money house  <- this one"),
        ("bank%1:17:01::@i10", "(curated, new:1)"),
        ("bank.n.02", "money_house-1"),
        ("bank-2", "2 lemmas"),
    ],
)
def test_what_is_shown(show, word, expected):
    assert expected in show(word).out


def test_several_words(show):
    outcome = show("mouse", "banck", "bench", "--json")
    assert [word["wordform"] for word in json.loads(outcome.out)] == ["mouse", "bench"]
    assert outcome.code == 1
    assert "Close to it: 'bank'" in outcome.err


def test_json_has_the_graph_and_ids_that_lead_back(show):
    word = json.loads(show("bank", "--json").out)
    river = word["lemmas"][0]
    assert [step["form"] for step in river["descent"]] == ["banki", "*bankô"]
    assert (river["guideword"], river["doublets"], river["homophones"]) == (
        "river edge",
        ["bench-1"],
        ["banque-1"],
    )
    assert word["cognates"] == [{"lemmas": ["bank-1", "bank-2"], "ancestor": river["descent"][1]}]
    assert json.loads(show(river["senses"][0]["id"], "--json").out)["lemma"] == "bank-1"


def test_glosses_come_from_the_database_and_stay_text(show, installed):
    out = show("bank").out
    assert "the [bold]edge[/bold] of a stream" in out
    assert "download" not in out


def test_glosses_come_from_a_file(show, wordnet_files):
    word = json.loads(show("bank", "--json", "--wordnet", wordnet_files[1]).out)
    assert word["wordnet"] == "new:1"
    assert {lemma["id"]: [sense["gloss"] for sense in lemma["senses"]] for lemma in word["lemmas"]} == {
        "bank-2": ["the dealer's pile of chips", "a firm that keeps money"],
        "bank-1": ["the side of a stream"],
    }


def test_why(show):
    out = " ".join(show("bank", "--why").out.split())
    assert "Review by some-model: Came in [red]apart [31m." in out
    assert "Evidence from tiny bank:1 from Old Norse banki (definitions: 2 noun)" in out
    assert (
        "bank:2 formed from bench (definitions: 1 noun, 1 verb) n 2 bank-2 scores 0.61 next bank:1, 0.23"
        in out
    )
    assert "Evidence from tiny no entry" in " ".join(show("zib", "--why").out.split())


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        (["mouse"], "one lemma  ("),
        (["zib"], "no dictionary has an entry"),
        (["null", "--variant", "within_pos"], "one lemma in each part of speech"),
        (["BANK"], "2 lemmas"),
    ],
)
def test_verdicts(show, arguments, verdict):
    assert verdict in show(*arguments).out.splitlines()[0]


def test_senses_that_the_layer_lacks_are_listed(cli, make_release):
    out = cli("show", "bank", "--from", make_release({"bank%2:40:00::": None})).out
    assert "bank%2:40:00::" in out.partition("Not in the layer")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["banck"], "Close to it: 'bank'"),
        (["mouse", "--variant", "raw"], "not in raw, which has only lower-case single words"),
        (["bank%1:99:00::"], "is stale"),
        (["bank%1:14"], "no known notation"),
        (["00000001-n"], "offsets differ"),
        ([" "], "give a word"),
        (["bank", "--wordnet", "other:1"], "choose one of new:1, old:3.0"),
        (["zib", "--wordnet", "new:1"], "not with senses of new:1"),
    ],
)
def test_a_word_that_cannot_be_shown_gets_a_reason(show, installed, arguments, message):
    outcome = show(*arguments)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_a_model_s_origin_is_not_credited_to_a_reviewer(cli):
    out = cli("show", "mole", "--why").out
    assert "Origin according to: the review\n" in out
    assert "reviewer" not in out
