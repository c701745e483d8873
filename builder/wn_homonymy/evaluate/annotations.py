"""Maudslay and Teufel's annotation files, which name an OED lemma and an OED sense for each WordNet sense."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.core.entry import Entries, Entry
from wn_homonymy.core.sense import Base, Sense
from wn_homonymy.evaluate.tasks import Choice, Level, Task, definitions_of
from wn_homonymy.group.paper import merge_entries
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import read_table


@dataclass(frozen=True, slots=True)
class Annotation:
    item: tuple[str, str]  # wordform and part of speech, as the file spells them
    # A lemma is its merged entries: `calf_nn01/calf_nn03`. An unassigned level is empty.
    labels: Mapping[Level, str]


def read_annotations(path: Path) -> dict[str, Annotation]:
    """By sense key."""
    annotations: dict[str, Annotation] = {}
    for row in read_table(path, ("word", "pos", "wn_id", "ox_id", "lemma")).rows:
        sense = row["ox_id"].partition(":")[0]  # the rest repeats the word and part of speech
        annotation = Annotation((row["word"], row["pos"]), {"lemma": row["lemma"], "sense": sense})
        if annotations.setdefault(row["wn_id"], annotation) != annotation:
            raise InputError(path, f"{row['wn_id']} is annotated twice, in different ways", row.line)
    return annotations


def oed_tasks(path: Path, base: Base, entries: Entries) -> tuple[Task, Task]:
    """The paper's own two tasks. Unassigned senses count as wrong by lemma, and are left out by sense."""
    annotations = read_annotations(path)
    lemma_choices, sense_choices = [], []
    for senses in _items(base, annotations):
        options = list(definitions_of(entries.get(senses[0].wordform, ()), senses[0].pos))
        texts = tuple(definition.text for _, definition in options)
        answers = [(sense.gloss, annotations[sense.key].labels) for sense in senses]
        names = _lemma_names([entry for entry, _ in options], [labels["lemma"] for _, labels in answers])
        lemmas = tuple(names[entry.id] for entry, _ in options)
        lemma_choices.append(_choice([(gloss, labels["lemma"]) for gloss, labels in answers], texts, lemmas))
        if assigned := [(gloss, labels["sense"]) for gloss, labels in answers if labels["sense"]]:
            sense_choices.append(_choice(assigned, texts, tuple(definition.id for _, definition in options)))
    if not any(answer in choice.labels for choice in sense_choices for answer in choice.answers):
        raise InputError(path, "names no sense that the OED gave. Is it one of the paper's annotation files?")
    return (
        Task("lemma", f"{path.name}, on the OED's entries merged by §3.1", tuple(lemma_choices)),
        Task("sense", f"{path.name}, on the OED's senses", tuple(sense_choices)),
    )


def _items(base: Base, annotations: Mapping[str, Annotation]) -> Iterator[list[Sense]]:
    for senses in base.words.values():
        by_pos = defaultdict(list)
        for sense in senses:
            if sense.key in annotations:
                by_pos[sense.pos].append(sense)
        yield from by_pos.values()


def _lemma_names(entries: Sequence[Entry], gold_names: Sequence[str]) -> dict[str, str]:
    """Each entry's lemma. A gold name lists the entries that the paper merged, so it comes first."""
    merged = merge_entries({entry.id: entry.etymology for entry in entries}) if entries else {}
    names = {entry: "/".join(sorted(e for e in merged if merged[e] == merged[entry])) for entry in merged}
    return names | {entry: name for name in gold_names for entry in name.split("/")}


def _choice(answers: Sequence[tuple[str, str]], texts: tuple[str, ...], labels: tuple[str, ...]) -> Choice:
    glosses, gold = zip(*answers, strict=True)
    return Choice(glosses, gold, texts, labels)
