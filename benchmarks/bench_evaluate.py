"""Scoring, the permutation test and `stats`."""

import random
from collections.abc import Sequence

from harness import COMMAND, data_folder, report, time_call, time_process
from sklearn.metrics import f1_score

from wn_homonymy.evaluate.significance import permutation_test

ROUNDS = 1000


def plain_permutation_test(answers: Sequence[str], first: Sequence[str], second: Sequence[str]) -> float:
    """The usual way: scikit-learn's F1 twice a round."""
    draw = random.Random(0)

    def gap(left: Sequence[str], right: Sequence[str]) -> float:
        return abs(f1_score(answers, left, average="macro") - f1_score(answers, right, average="macro"))

    observed, pairs = gap(first, second), list(zip(first, second, strict=True))
    swaps = (zip(*(draw.sample(pair, 2) for pair in pairs), strict=True) for _ in range(ROUNDS))
    return (1 + sum(gap(*swap) >= observed for swap in swaps)) / (1 + ROUNDS)


def compare_permutation_tests(senses: int) -> None:
    draw = random.Random(senses)
    systems = [[f"{i // 3}.{int(draw.random() < 0.2)}" for i in range(senses)] for _ in range(3)]
    report(
        f"Permutation test, {senses:,} senses, {ROUNDS:,} rounds",
        time_call(lambda: permutation_test(*systems, rounds=ROUNDS)),
        "scikit-learn in a loop",
        time_call(lambda: plain_permutation_test(*systems)),
    )


if __name__ == "__main__":
    compare_permutation_tests(500)
    compare_permutation_tests(5000)
    report("stats", time_process(*COMMAND, "stats"))
    report("evaluate, 5 variants on 3 gold sets", time_process(*COMMAND, "evaluate", data_folder() / "gold"))
