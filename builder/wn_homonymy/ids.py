"""`ids.tsv`: every lemma id ever given out. It only grows, so that no id is used for two things."""

from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.errors import InputError
from wn_homonymy.tsv import WordformTable, write_tsv

COLUMNS = ("variant", "lemma", "wordform", "event", "successor")


@dataclass(frozen=True, slots=True)
class IdEvent:
    variant: str
    lemma: str
    wordform: str
    event: str  # `minted` or `retired`
    successor: str = ""  # the lemma that took most of a retired lemma's senses, if any did


def read_ids(path: Path) -> list[IdEvent]:
    table = WordformTable(path, COLUMNS, lambda row: IdEvent(*(row[column] for column in COLUMNS)))
    events = table.in_order()
    if odd := [event for event in events if not event.lemma.rpartition("-")[2].isdecimal()]:
        raise InputError(path, f"{odd[0].lemma!r} is not a lemma id, which ends in a number")
    return events


def write_ids(events: list[IdEvent], path: Path) -> None:
    write_tsv(path, COLUMNS, ((e.variant, e.lemma, e.wordform, e.event, e.successor) for e in events))
