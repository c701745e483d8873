"""Chambers's Twentieth Century Dictionary (1908), as transcribed by Project Gutenberg."""

from collections.abc import Set
from pathlib import Path

from wn_homonymy.core.entry import Entries
from wn_homonymy.dictionaries.chambers.articles import parse_article
from wn_homonymy.dictionaries.chambers.entries import Book
from wn_homonymy.dictionaries.chambers.volumes import read_paragraphs
from wn_homonymy.support.progress import progress

PARSER_VERSION = 2


def read_chambers(path: Path, wanted: Set[str]) -> Entries:
    """The entries of the wanted wordforms, from the folder of volumes or from one volume."""
    book = Book(map(parse_article, progress(read_paragraphs(path), "Reading Chambers")))
    return {wordform: entries for wordform in sorted(wanted) if (entries := book.entries(wordform))}
