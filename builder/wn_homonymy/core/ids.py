"""`ids.tsv`: every lemma id ever given out. It only grows, so that no id is used for two things."""

from pathlib import Path
from typing import NamedTuple

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.tsv import Table, write_tsv

COLUMNS = ("variant", "lemma", "wordform", "event", "successor")


class IdEvent(NamedTuple):
    variant: str
    lemma: str
    wordform: str
    event: str  # `minted` or `retired`
    successor: str = ""  # the lemma that took most of a retired lemma's senses, if any did


def read_ids(path: Path) -> list[IdEvent]:
    events = Table(path, path.read_bytes(), COLUMNS).parsed(IdEvent)
    if odd := [event for event in events if not event.lemma.rpartition("-")[2].isdecimal()]:
        raise InputError(path, f"{odd[0].lemma!r} is not a lemma id, which ends in a number")
    return events


def write_ids(events: list[IdEvent], path: Path) -> None:
    write_tsv(path, COLUMNS, events)
