import json
import random
from dataclasses import astuple
from itertools import product

import pytest
from sklearn.metrics import accuracy_score, f1_score

from wn_homonymy.evaluate.methods import lesk, most_definitions, predict, random_lemma
from wn_homonymy.evaluate.significance import measure, permutation_test
from wn_homonymy.evaluate.tasks import Choice, Task, mwsa_sense_task
from wn_homonymy.support.errors import InputError


def labels(draw, count):
    return draw.choices(["a", "b", "c", "d", ""], k=count)


@pytest.mark.parametrize("seed", range(10))
def test_measures_are_scikit_learns(seed):
    draw = random.Random(seed)
    answers, guesses = labels(draw, 2 + seed), labels(draw, 2 + seed)
    f1s = (f1_score(answers, guesses, average=average) for average in ("macro", "weighted"))
    assert astuple(measure(answers, guesses)) == pytest.approx((accuracy_score(answers, guesses), *f1s))


def test_the_permutation_test_approaches_the_exact_one():
    answers, first, second = "aabbccdd", "aabbccda", "abcbadaa"

    def gaps(left, right):
        return [
            abs(x - y) for x, y in zip(*(astuple(measure(answers, s)) for s in (left, right)), strict=True)
        ]

    swaps = product(*({(a, b), (b, a)} for a, b in zip(first, second, strict=True)))
    columns = zip(*(gaps(*zip(*swap, strict=True)) for swap in swaps), strict=True)
    exact = [
        sum(gap >= seen - 1e-9 for gap in column) / len(column)
        for seen, column in zip(gaps(first, second), columns, strict=True)
    ]
    assert astuple(permutation_test(answers, first, second)) == pytest.approx(exact, abs=0.01)
    assert astuple(permutation_test(answers, first, first)) == (1, 1, 1)


def lemma_task(glosses, answers, lemmas, **options):
    return Task("lemma", "", (Choice(glosses, answers, lemmas, lemmas),), **options)


def test_most_takes_the_lemma_with_most_definitions_and_random_does_not_favour_it():
    task = lemma_task("g" * 1000, "x" * 1000, "xyyyyyyyyy")
    assert set(predict(task, most_definitions)) == {"y"}
    assert predict(task, random_lemma()).count("x") == pytest.approx(500, abs=50)


def test_matching_gives_each_gold_group_to_one_predicted_group():
    def by_letter(choice):
        return [[gloss == definition for definition in choice.definitions] for gloss in choice.glosses]

    found = predict(lemma_task("xxyzz", "AAABB", "xyz", needs_matching=True), by_letter)
    assert [label == answer for label, answer in zip(found, "AAABB", strict=True)] == [1, 1, 0, 1, 1]
    assert predict(lemma_task("xyz", "ABB", "", needs_matching=True), by_letter) == ("B", "B", "B")


def test_lesk_is_equation_3(shared_data, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(shared_data))
    definitions = ("The goose.", "a pond, with one goose and some reeds", "of the")
    assert lesk()(Choice(("Geese by the wide ponds",), ("",), definitions, "abc")).tolist() == [[1, 2 / 3, 0]]


def test_mwsa_takes_the_one_exact_or_else_including_definition(tmp_path):
    links = [
        ("same", "one", "exact"),
        ("same", "two", "narrower"),
        ("included", "two", "narrower"),
        ("torn", "one", "exact"),
        ("torn", "two", "exact"),
        ("akin", "one", "related"),
    ]
    names = "sense_source", "sense_target", "semantic_relationship"
    alignment = [dict(zip(names, link, strict=True)) for link in links]
    senses = [{"#text": "one"}, {"#text": "two"}]
    body = [{"resource_2_senses": senses[:count], "alignment": alignment} for count in (1, 2)]
    (path := tmp_path / "mwsa.json").write_text(json.dumps({"body": body}))
    (choice,) = mwsa_sense_task(path).choices
    assert (choice.glosses, choice.answers) == (("same", "included"), choice.labels)
    path.write_text("{}")
    with pytest.raises(InputError, match="is not an MWSA alignment"):
        mwsa_sense_task(path)
