import random
from itertools import combinations, permutations
from xml.etree import ElementTree

import pytest

from wn_homonymy.evaluate.gold import Gold, Label
from wn_homonymy.evaluate.mistakes import mistakes
from wn_homonymy.evaluate.reliability import plot_reliability, reliability
from wn_homonymy.evaluate.scores import false_splits, intervals, score
from wn_homonymy.support.errors import HomonymyError


def grouping(**words):
    """`bat="AAB a"` is three noun senses in two groups, and one verb sense in the first of them."""
    letters = {word: groups.replace(" ", "") for word, groups in words.items()}
    return {f"{word}%{i}": group.upper() for word in words for i, group in enumerate(letters[word])}


def gold(**words):
    labels = {
        f"{word}%{i}": Label(word, "n" if group.isupper() else "v", group.upper())
        for word, groups in words.items()
        for i, group in enumerate(groups.replace(" ", ""))
    }
    return Gold("test", "table", labels)


def test_a_worked_example():
    scores = score(gold(bat="AABB", cod="AA", fan="AB"), grouping(bat="XYYY", cod="XY", fan="XX"))
    assert scores.accuracy == 5 / 8
    assert (scores.pair_precision, scores.pair_recall, scores.pair_f1) == (2 / 4, 2 / 5, 4 / 9)
    assert (scores.word_precision, scores.word_recall, scores.word_f1) == (1 / 2, 1 / 2, 1 / 2)


def test_only_whole_wordforms_test_the_join_between_parts_of_speech():
    truth, crossed = gold(bat="AB a"), grouping(bat="XY y")
    assert (score(truth, crossed).senses, score(truth, crossed).accuracy) == (2, 1)
    assert score(truth, crossed, whole=True).accuracy == 2 / 3


def test_a_sense_that_the_grouping_lacks_makes_no_split():
    assert score(gold(bat="ABBB"), grouping(bat="XYY")).accuracy == 1
    assert score(gold(bat="AB"), {}).predicted_splits == 0


@pytest.mark.parametrize("seed", range(40))
def test_counts_equal_those_of_brute_force(seed):
    draw = random.Random(seed)
    truth, guess = ("".join(draw.choices("ABCD", k=2 + seed % 7)) for _ in range(2))
    scores = score(gold(word=truth), grouping(word=guess))
    renamed = (guess.translate(str.maketrans("ABCD", "".join(order))) for order in permutations("ABCD"))
    assert scores.correct == max(sum(map(str.__eq__, truth, names)) for names in renamed)
    apart = [{(i, j) for i, j in combinations(range(len(x)), 2) if x[i] != x[j]} for x in (truth, guess)]
    assert (scores.gold_pairs, scores.predicted_pairs) == (len(apart[0]), len(apart[1]))
    assert scores.shared_pairs == len(apart[0] & apart[1])


def test_intervals_resample_words_and_repeat():
    truth = gold(**{f"w{i}": "AB ab" if i % 2 else "AA aa" for i in range(100)})
    low, high = intervals(truth, {})["accuracy"]
    # 100 words that score .5 or 1 have a standard error of .025. Their 200 items would give .018.
    assert (low, high) == pytest.approx((0.75 - 0.049, 0.75 + 0.049), abs=0.007)
    assert intervals(truth, {}) == intervals(truth, {})


def test_false_splits_leave_out_split_and_listed_words():
    truth = gold(bat="AB", cod="AA", fan="AA", gum="AA")
    found = false_splits(truth, grouping(bat="XY", cod="XY", fan="XY", gum="XX"), homonyms={"fan"})
    assert (found.words, found.split) == (2, ("cod",))


def test_mistakes_have_kinds_and_mark_the_wrong_senses():
    truth = gold(bat="AAB", cod="AA", fan="AABB", gum="AB")
    found = list(mistakes(truth, grouping(bat="XXX", cod="XY", fan="XYYY", gum="YX")))
    assert {m.wordform: m.kind for m in found} == {
        "bat": "missed split",
        "cod": "false split",
        "fan": "wrong split",
    }
    assert [sense.correct for sense in found[0].senses] == [True, True, False]


def test_reliability_bins_and_errors():
    table = reliability([(0.6, True), (0.6, False), (1.0, True), (1.0, True)])
    assert [(b.start, b.senses, b.accuracy) for b in table.bins] == [(0.6, 2, 0.5), (0.98, 2, 1)]
    assert (table.calibration_error, table.brier) == pytest.approx((0.05, 0.13))
    with pytest.raises(HomonymyError, match="has a confidence"):
        reliability([])


def test_the_plot_is_the_same_svg_each_time_and_names_stay_text(tmp_path):
    curves = {"<b>$x^$</b>": reliability([(0.6, True), (0.9, False)])}
    for name in "ab":
        plot_reliability(curves, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert "<b>$x^$</b> (2 senses)" in ElementTree.parse(tmp_path / "a").getroot().itertext()
