"""Whether an LMF or RDF file states the grouping that the table gives on the file's base."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.gate.rules import outcome
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused

RULES = {"REL005": "it states the same grouping as the table"}


class Agreement:
    def __init__(self, release: Release, bases: Sequence[Base], *, tables_pass: bool) -> None:
        self._release, self._tables_pass = release, tables_pass
        self._bases = {base.lexicon.specifier: base for base in bases}
        self._groupings: dict[Lexicon, dict[str, str]] = {}

    def base(self, lexicon: Lexicon | None) -> Base | None:
        if lexicon is None:
            return None
        try:
            with collector_paused():
                return self._bases.get(lexicon.specifier) or self._release.base(lexicon.specifier)
        except (InputError, OSError):
            return None

    def compare(self, path: Path, base: Base | None, stated: Mapping[str, str] | None) -> Report:
        """`stated` is the file's lemma id for each sense id, or None if it cannot be read."""
        if base is None:
            cause = "is not named after the release's variant and a wordnet that can be read from bases/"
            return outcome(RULES, path.name, [Finding("REL005", path.name, "file", cause)])
        if stated is None or not self._tables_pass:
            why = "the file is unreadable" if stated is None else "the tables have faults"
            return outcome(RULES, path.name, [], {"REL005": why})
        return outcome(RULES, path.name, _differences(path.name, stated, self._grouping(base)))

    def _grouping(self, base: Base) -> dict[str, str]:
        if base.lexicon not in self._groupings:
            with collector_paused():
                self._groupings[base.lexicon] = self._release.project(base).grouping
        return self._groupings[base.lexicon]


def _differences(file: str, stated: Mapping[str, str], table: Mapping[str, str]) -> Iterator[Finding]:
    for sense in stated.keys() | table.keys():
        if stated.get(sense) != table.get(sense):
            here, there = stated.get(sense) or "no lemma", table.get(sense, "no lemma")
            yield Finding("REL005", file, sense, f"is in {here} here, and in {there} in layer.tsv")
