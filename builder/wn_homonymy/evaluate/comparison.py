"""The paper's Table 2: every method on every task, each tested against the best."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wn_homonymy.evaluate.methods import embedding_methods, lesk, most_definitions, predict, random_lemma
from wn_homonymy.evaluate.significance import ROUNDS, Measures, measure, permutation_test
from wn_homonymy.evaluate.tasks import Level, Task
from wn_homonymy.support.errors import HomonymyError


@dataclass(frozen=True, slots=True)
class Result:
    measures: Measures
    p_values: Measures | None  # against the level's most accurate row; None for that row


@dataclass(frozen=True, slots=True)
class Row:
    method: str
    proximities: tuple[str, ...] = ()  # several, where they give the very same answers
    results: Mapping[Level, Result] = field(default_factory=dict)
    unavailable: str = ""  # why the method could not run


_Run = tuple[Row, dict[Level, tuple[str, ...]]]  # a row yet to be scored, and its predictions


def compare_methods(tasks: Sequence[Task], models: Sequence[str], rounds: int = ROUNDS) -> list[Row]:
    """A row for each model and each baseline. One that cannot be loaded gets a row that says why."""
    runs = [run for model in dict.fromkeys(models) for run in _model_runs(model, tasks)]
    runs += _baseline_runs(tasks)
    results = {task.level: _results(task, runs, rounds) for task in tasks}
    return [
        Row(row.method, row.proximities, {level: results[level][place] for level in levels}, row.unavailable)
        for place, (row, levels) in enumerate(runs)
    ]


def _model_runs(model: str, tasks: Sequence[Task]) -> list[_Run]:
    try:
        methods = embedding_methods(model, tasks)
    except HomonymyError as error:
        return [_unavailable(model, error)]
    alike = defaultdict(list)
    for proximity, method in methods.items():
        alike[tuple((task.level, predict(task, method)) for task in tasks)].append(proximity)
    return [(Row(model, tuple(proximities)), dict(predictions)) for predictions, proximities in alike.items()]


def _baseline_runs(tasks: Sequence[Task]) -> Iterator[_Run]:
    try:
        overlap = lesk()
    except HomonymyError as error:
        yield _unavailable("LESK", error)
    else:
        yield Row("LESK"), {task.level: predict(task, overlap) for task in tasks}
    for name, method in ("most", most_definitions), ("random", random_lemma()):
        yield Row(name), {task.level: predict(task, method) for task in tasks if task.level == "lemma"}


def _unavailable(method: str, error: HomonymyError) -> _Run:
    return Row(method, unavailable=str(error).splitlines()[0]), {}


def _results(task: Task, runs: Sequence[_Run], rounds: int) -> dict[int, Result]:
    answers = task.answers
    labels = {place: levels[task.level] for place, (_, levels) in enumerate(runs) if task.level in levels}
    measures = {place: measure(answers, labels[place]) for place in labels}
    best = max(measures, key=measures.__getitem__, default=0)
    return {
        place: Result(
            measures[place],
            None if place == best else permutation_test(answers, labels[best], labels[place], rounds),
        )
        for place in labels
    }
