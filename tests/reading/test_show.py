import json

import pytest


@pytest.fixture
def show(cli, release, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    return lambda *arguments: cli("show", *arguments, "--from", release)


def test_without_a_wordnet_it_says_how_to_get_glosses(show):
    lines = show("bank").out.splitlines()
    assert lines[0] == "bank  2 lemmas  (curated, old:1)"
    assert "bank-1  /bæŋk/  from Old Norse banki  (automatic)" in lines
    assert "bank-2  /bæŋk/  from Italian banca  (reviewed, model-labelled)" in lines
    assert ["v", "1", "75%", "bank%2:40:00::"] in [line.split() for line in lines]
    assert "python -m wn download" in lines[-1]


def test_glosses_come_from_the_database_and_stay_text(show, installed):
    out = show("bank").out
    assert "the [bold]edge[/bold] of a stream" in out
    assert "download" not in out


def test_glosses_come_from_a_file(show, wordnet_files):
    word = json.loads(show("bank", "--json", "--wordnet", wordnet_files[1]).out)
    assert word["wordnet"] == "new:1"
    assert {lemma["id"]: [sense["gloss"] for sense in lemma["senses"]] for lemma in word["lemmas"]} == {
        "bank-2": ["a firm that keeps money", "the dealer's pile of chips"],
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
        (["null"], "one lemma  ("),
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
        (["banking"], "may be a form of 'bank'"),
        (["zibbed"], "may be a form of 'zib'"),
        (["banck"], "Close to it: 'bank'"),
        (["river bank"], "more than one word"),
        (["otter"], "has one sense in old:1"),
        (["bank%1:14:00::"], "looks like a sense key"),
        ([" "], "give one word"),
        (["bank", "--wordnet", "other:1"], "choose one of new:1, old:1"),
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
