"""The evaluation's results as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import zip_longest

from wn_homonymy.evaluate.agreement import Agreement
from wn_homonymy.evaluate.comparison import Result, Row
from wn_homonymy.evaluate.layout import columns, fraction
from wn_homonymy.evaluate.mistakes import Mistake
from wn_homonymy.evaluate.reliability import Reliability
from wn_homonymy.evaluate.report import Estimate, GoldReport
from wn_homonymy.evaluate.scores import MEASURES, FalseSplits
from wn_homonymy.evaluate.significance import ALPHA
from wn_homonymy.evaluate.tasks import Task
from wn_homonymy.support.text import counted


def evaluation_sections(
    reports: Sequence[GoldReport],
    splits: Mapping[str, FalseSplits],
    curves: Mapping[str, Reliability],
    wrong: Mapping[str, Mapping[str, Sequence[Mistake]]],
) -> Iterator[str]:
    for gold, systems in wrong.items():
        for system, found in systems.items():
            yield f"Errors of {system} on {gold}: {len(found):,} (sense key, gold group, lemma, gloss)"
            yield from map(str, found)
    yield from map(_scores_text, reports)
    if splits:
        yield _false_splits_text(splits)
    yield from (_reliability_text(name, curve) for name, curve in curves.items())


def _scores_text(report: GoldReport) -> str:
    view = " by whole wordform" if report.whole else ""
    skipped = f" ({report.skipped:,} more are unassigned or out of scope)" if report.skipped else ""
    rows = [["", "accuracy", "pair P", "pair R", "pair F1", "word P", "word R", "word F1"]]
    notes = []
    for name, scores in report.systems.items():
        rows.append([name, *(_estimate(measure, scores.measures[measure]) for measure in MEASURES)])
        if scores.missing:
            notes.append(
                f"{name} lacks {scores.missing:,} of the senses; each joins its item's largest lemma."
            )
    size = f"{counted(report.items, 'item')}, {counted(report.senses, 'sense')}"
    title = f"{report.gold}{view}: {size}{skipped}"
    return "\n".join((title, columns(rows), *notes))


def _estimate(measure: str, estimate: Estimate) -> str:
    if measure.endswith(("precision", "recall")):  # their intervals are in the JSON
        return fraction(estimate.value)
    return f"{fraction(estimate.value)} [{fraction(estimate.low, 2)}, {fraction(estimate.high, 2)}]"


def _false_splits_text(found: Mapping[str, FalseSplits]) -> str:
    words = next(iter(found.values())).words
    rows = [(name, f"{len(splits.split):,}") for name, splits in found.items()]
    title = f"Splits among the {words:,} unsplit words of chainnet that hauer-kondrak does not list"
    return f"{title}\n{columns(rows)}"


def _reliability_text(name: str, curve: Reliability) -> str:
    rows = [("confidence", "senses", "mean", "right", "95% interval")]
    for b in curve.bins:
        span, interval = f"{b.start:.2f} to {b.end:.2f}", "[{}, {}]".format(*map(fraction, b.interval))
        rows.append((span, f"{b.senses:,}", fraction(b.confidence), fraction(b.accuracy), interval))
    errors = f"calibration error {fraction(curve.calibration_error)}, Brier score {fraction(curve.brier)}"
    return f"Confidence on {name}: {errors}\n{columns(rows)}"


def agreement_text(levels: Sequence[Agreement]) -> str:
    rows = [("level", "senses", "agreed", "raw", "pairs", "kappa")]
    for a in levels:
        kappa = "-" if a.kappa is None else fraction(a.kappa)
        rows.append((a.level, f"{a.senses:,}", f"{a.agreed:,}", f"{a.raw:.1%}", f"{a.pairs:,}", kappa))
    return columns(rows)


def comparison_text(tasks: Sequence[Task], rows: Sequence[Row], rounds: int) -> str:
    table = [
        ["", *(cell for task in tasks for cell in (f"{task.level}:", "", ""))],
        ["method", *("accuracy", "macro F1", "weighted F1") * len(tasks)],
    ]
    for row in rows:
        name = f"{row.method} ({', '.join(row.proximities)})" if row.proximities else row.method
        cells = (cell for task in tasks for cell in _result_cells(row.results.get(task.level)))
        table.append([name, "not run "] if row.unavailable else [name, *cells])
    return "\n".join((columns(table), "", *_comparison_notes(tasks, rows, rounds)))


def _result_cells(result: Result | None) -> list[str]:
    if result is None:
        return ["- "] * 3
    tested = zip_longest(
        astuple(result.measures), astuple(result.p_values) if result.p_values else (), fillvalue=1
    )
    return [fraction(value) + ("*" if p <= ALPHA else " ") for value, p in tested]


def _comparison_notes(tasks: Sequence[Task], rows: Sequence[Row], rounds: int) -> Iterator[str]:
    test = f"two-tailed permutation test, {rounds:,} rounds, p <= {fraction(ALPHA, 2)}"
    yield f"* Differs from the level's most accurate method ({test})."
    yield from task_notes(tasks)
    yield from (f"{row.method} was not run. {row.unavailable}" for row in rows if row.unavailable)


def task_notes(tasks: Sequence[Task]) -> Iterator[str]:
    for task in tasks:
        yield f"{task.level.capitalize()} level: {len(task.answers):,} senses of {task.description}."
    if any(task.needs_matching for task in tasks):
        yield "Without the OED, these figures are not comparable with the paper's .97."
