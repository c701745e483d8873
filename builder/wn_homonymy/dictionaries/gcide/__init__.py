"""GCIDE: Webster's dictionary of 1913 with later additions, in the dictd format of Debian's `dict-gcide`."""

from collections.abc import Set
from pathlib import Path

from wn_homonymy.core.entry import Entries
from wn_homonymy.dictionaries.gcide.entries import Dictionary
from wn_homonymy.dictionaries.gcide.volume import read_volume

PARSER_VERSION = 2


def read_gcide(path: Path, wanted: Set[str]) -> Entries:
    """The entries of the wanted lower-case wordforms, from gcide.dict.dz or the folder that holds it."""
    dictionary = Dictionary(read_volume(path))
    return {wordform: entries for wordform in sorted(wanted) if (entries := dictionary.entries(wordform))}
