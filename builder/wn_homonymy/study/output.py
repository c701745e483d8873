"""A finished study, and its folder: the plots, the scores, and an HTML page that needs no other file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from urllib.parse import quote

import msgspec
from jinja2 import Environment, StrictUndefined

from wn_homonymy.core.sense import Base
from wn_homonymy.evaluate.layout import columns
from wn_homonymy.evaluate.scores import MEASURES, Scores
from wn_homonymy.study.clustering import METHODS, Points
from wn_homonymy.study.corpus import Corpus
from wn_homonymy.study.plots import COLOURS, OUTLIER, plot_word
from wn_homonymy.study.projections import PROJECTIONS, is_planar, project
from wn_homonymy.study.results import HEADINGS, Result, WordResult
from wn_homonymy.study.settings import Settings
from wn_homonymy.study.space import Cloud
from wn_homonymy.study.words import LAYER, Sample, Word
from wn_homonymy.support.files import files_under
from wn_homonymy.support.progress import progress
from wn_homonymy.support.staging import staged

REPORT, RECORD = "report.html", "study.json"
_SAMPLE_REACH = 40  # tokens a side; enough for nearly any sentence


class _Record(msgspec.Struct):
    files: list[str]


@dataclass(frozen=True, repr=False)
class Study:
    settings: Settings
    corpus: Corpus
    base: Base
    sample: Sample
    clouds: Mapping[str, Cloud]  # by wordform
    results: Mapping[str, Result]  # by method

    def summary(self) -> list[str]:
        """What was studied, in a few sentences."""
        sample, settings = self.sample, self.settings
        occurrences = sum(sum(self.clouds[word.wordform].counts) for word in sample.scored)
        cap = f", at most {settings.cap} a sense" if settings.cap else ""
        lines = [
            f"Homonyms: {_describe(sample.homonyms)}. Controls: {_describe(sample.controls)}. "
            f"Only for tuning: {len(sample.tuning)}.",
            f"Corpus: {self.corpus.name}, {occurrences:,} occurrences{cap}. "
            f"Model: {settings.model}, {settings.window} tokens a side.",
        ]
        if sample.homonyms[0].source != LAYER and (own := sum(w.source == LAYER for w in sample.controls)):
            lines.append(f"The layer chose {own} of the controls, which flatters its own precision.")
        return lines

    def table(self) -> str:
        """The methods side by side."""
        return columns([HEADINGS, *([name, *result.cells()] for name, result in self.results.items())])

    def write(self, out: Path | str) -> Path:
        """Write the plots, the scores and the HTML report into a folder, and return the report's path."""
        out, layouts = Path(out), {}
        with staged(out, lambda: _written_before(out)) as stage:
            (stage / "plots").mkdir()
            for word in progress(self.sample.homonyms, "Plotting"):
                form, cloud = word.wordform, self.clouds[word.wordform]
                layouts[form] = project(cloud.points, self.settings.seed)
                clustered = {method: self.results[method].words[form] for method in METHODS}
                # The suffix keeps `con` and `null` from being names that Windows reserves.
                plot_word(cloud, layouts[form], clustered, stage / f"plots/{quote(form, safe='')}-clusters")
            (stage / REPORT).write_text(_page(self, layouts), encoding="utf-8")
            record = msgspec.json.encode(_record(self) | {"files": [*files_under(stage), RECORD]})
            (stage / RECORD).write_bytes(msgspec.json.format(record) + b"\n")
        return out / REPORT


def _describe(words: Sequence[Word]) -> str:
    if not words:
        return "none"
    sources = " and ".join(dict.fromkeys(word.source for word in words))
    return f"{len(words)} from {sources}, {fmean(len(word.labels) for word in words):.1f} senses a word"


def _written_before(out: Path) -> list[str]:
    try:
        return msgspec.json.decode((out / RECORD).read_bytes(), type=_Record).files
    except (FileNotFoundError, msgspec.DecodeError):
        return []


def _measures(scores: Scores) -> dict[str, float]:
    return {name: getattr(scores, name) for name in MEASURES}


def _record(study: Study) -> dict[str, object]:
    sample = study.sample
    roles = {"homonyms": sample.homonyms, "controls": sample.controls, "tuning": sample.tuning}
    return {
        "corpus": study.corpus.name,
        "settings": study.settings,
        **{role: {word.wordform: _groups(word) for word in words} for role, words in roles.items()},
        "left_out": sample.left_out,
        "methods": {name: _result_record(result) for name, result in study.results.items()},
    }


def _groups(word: Word) -> dict[str, str]:
    return {key: label.group for key, label in word.labels.items()}


def _clustering(word: WordResult) -> dict[str, object]:
    return {"clusters": word.clusters, "setting": word.setting, "ari": word.ari}


def _result_record(result: Result) -> dict[str, object]:
    return {
        "ari": result.ari,
        **_measures(result.scores),
        "intervals": result.intervals,
        "within_pos": _measures(result.within_pos),
        "words": {form: _clustering(word) | _measures(word.scores) for form, word in result.words.items()},
    }


def _page(study: Study, layouts: Mapping[str, Mapping[str, Points]]) -> str:
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    words = [_word_data(study, word, layouts[word.wordform]) for word in study.sample.homonyms]
    return environment.from_string(template).render(
        study=study,
        headings=HEADINGS,
        projections=PROJECTIONS,
        data={"words": words, "colours": COLOURS, "outlier": OUTLIER},
    )


def _word_data(study: Study, word: Word, layouts: Mapping[str, Points]) -> dict[str, object]:
    glosses = {sense.key: sense.gloss for sense in study.base.words[word.wordform]}
    senses = []
    for key, marker in zip(word.labels, word.groups, strict=True):
        occurrences = study.corpus.occurrences[key]
        sample = occurrences[0].split(_SAMPLE_REACH)
        facts = {"key": key, "group": word.names[marker], "marker": marker, "count": len(occurrences)}
        senses.append(facts | {"gloss": glosses[key], "sample": sample})
    return {
        "senses": senses,
        "groups": word.names,
        "exact": is_planar(study.clouds[word.wordform].points),
        "layouts": {name: layout.round(3).tolist() for name, layout in layouts.items()},
        "methods": {name: _clustering(result.words[word.wordform]) for name, result in study.results.items()},
    }
