"""The questions behind the paper's Table 2: for each gloss, which of a dictionary's definitions is it?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from wn_homonymy.core.entry import Definition, Entries, Entry
from wn_homonymy.core.sense import Base, Pos
from wn_homonymy.evaluate.gold import Gold
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import read_text

Level = Literal["lemma", "sense"]


@dataclass(frozen=True, slots=True)
class Choice:
    """A word's glosses in one part of speech, and the definitions to choose from."""

    glosses: tuple[str, ...]
    answers: tuple[str, ...]  # the gold label of each gloss
    definitions: tuple[str, ...]
    labels: tuple[str, ...]  # what each definition stands for: its lemma, or itself

    @property
    def is_open(self) -> bool:
        """Whether the texts can change the answer."""
        return len(set(self.labels)) > 1


@dataclass(frozen=True, slots=True)
class Task:
    level: Level
    description: str
    choices: tuple[Choice, ...]
    # The gold names another dictionary's lemmas, so predicted groups are matched one to one with its groups.
    needs_matching: bool = False

    @property
    def answers(self) -> list[str]:
        return [answer for choice in self.choices for answer in choice.answers]


def matched_lemma_task(gold: Gold, base: Base, entries: Entries, dictionary: str) -> Task:
    """The lemma level with any dictionary's entries, unmerged, in place of the OED's lemmas."""
    choices = []
    for item in gold.items():
        glosses = {sense.key: sense.gloss for sense in base.words[item.wordform]}
        options = list(definitions_of(entries.get(item.wordform, ()), item.pos))
        choices.append(
            Choice(
                tuple(glosses[key] for key in item.keys),
                tuple(f"{item.wordform}#{item.pos}#{group}" for group in item.groups),
                tuple(definition.text for _, definition in options),
                tuple(entry.id for entry, _ in options),
            )
        )
    description = f"{gold.name}, with the entries of {dictionary} matched one to one to its groups"
    return Task("lemma", description, tuple(choices), needs_matching=True)


def definitions_of(entries: Sequence[Entry], pos: Pos | None) -> Iterator[tuple[Entry, Definition]]:
    return ((entry, found) for entry in entries for found in entry.definitions if found.pos == pos)


class _Text(msgspec.Struct):
    text: str = msgspec.field(name="#text")


class _Link(msgspec.Struct):
    sense_source: str
    sense_target: str
    semantic_relationship: str


class _Word(msgspec.Struct):
    resource_2_senses: list[_Text]
    alignment: list[_Link]


class _Mwsa(msgspec.Struct):
    body: list[_Word]


def mwsa_sense_task(path: Path) -> Task:
    """The sense level from an MWSA file, for the glosses with one answer among two or more definitions."""
    try:
        words = msgspec.json.decode(read_text(path).text, type=_Mwsa).body
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(path, f"is not an MWSA alignment: {error}") from error
    choices = []
    for number, word in enumerate(words):
        labels = {sense.text: f"{number}.{place}" for place, sense in enumerate(word.resource_2_senses)}
        answers = {gloss: labels[text] for gloss, text in _single_answers(word.alignment) if text in labels}
        if answers and len(labels) > 1:
            choices.append(Choice((*answers,), (*answers.values(),), (*labels,), (*labels.values(),)))
    if not choices:
        raise InputError(path, "aligns no gloss with one of several definitions")
    return Task("sense", f"MWSA ({path.name}), WordNet to Webster 1913", tuple(choices))


def _single_answers(links: Sequence[_Link]) -> Iterator[tuple[str, str]]:
    """As the paper's annotators were told: the equivalent definition, or else one that includes the gloss."""
    targets: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for link in links:
        targets[link.sense_source][link.semantic_relationship].add(link.sense_target)
    for gloss, by_relation in targets.items():
        if len(found := by_relation["exact"] or by_relation["narrower"]) == 1:
            yield gloss, found.pop()
