"""Project Gutenberg's volumes, cut down to the paragraphs of the dictionary proper."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import read_text

MAX_VOLUME_BYTES = 32 * 2**20  # the largest real volume has 3 MB
MAX_PARAGRAPH_CHARACTERS = 50_000

_PART = re.compile(r"Twentieth\s+Century\s+Dictionary\s+\(part\s+(\d)\s+of\s+(\d)", re.IGNORECASE)
_END_OF_BOOK = re.compile(r"\*\*\* ?END OF TH")
_OPENING_HEADINGS = {"CHAMBERS'S TWENTIETH CENTURY DICTIONARY.", "ADDENDA."}
_CLOSING_HEADINGS = ("PREFIXES AND SUFFIXES.", "Corrections made to", "End of the Project", "*** END OF")
_HEADWORD = re.compile(r"['-]?(?:\[[=.)])?[A-ZÀ-Þ](?:[A-ZÀ-Þ,'\[\]-]|$)")
_SOURCE = "Project Gutenberg's plain texts 37683, 38538, 38699 and 38700"


@dataclass(frozen=True, slots=True)
class _Volume:
    part: int
    parts: int
    paragraphs: list[str]


def read_paragraphs(path: Path) -> list[str]:
    """Each headword's paragraph as one line, from one volume or from a folder that holds them all."""
    if not path.is_dir():
        return _read_volume(path).paragraphs
    files = sorted(path.glob("[!.]*.txt"))
    volumes = sorted(map(_read_volume, files), key=lambda volume: volume.part)
    found = [volume.part for volume in volumes]
    if not volumes or found != list(range(1, volumes[0].parts + 1)):
        held = f"holds parts {', '.join(map(str, found))}" if found else "holds no .txt file"
        raise InputError(path, f"{held}; it needs each volume of Chambers once ({_SOURCE})")
    return [paragraph for volume in volumes for paragraph in volume.paragraphs]


def _read_volume(path: Path) -> _Volume:
    text = "\n".join(line.rstrip() for line in read_text(path, MAX_VOLUME_BYTES).text.splitlines())
    if not text:
        raise InputError(path, "is empty; download it again")
    part = _PART.search(text, 0, 5000)
    if not part:
        raise InputError(path, f"is not a volume of Chambers's Twentieth Century Dictionary; use {_SOURCE}")
    if not _END_OF_BOOK.search(text):
        raise InputError(path, "is cut off before the end of the book; download it again")
    paragraphs = [" ".join(blocks) for blocks in _headword_blocks(text)]
    if not paragraphs:
        raise InputError(path, f"has no dictionary entries; use {_SOURCE}")
    longest = max(paragraphs, key=len)
    if len(longest) > MAX_PARAGRAPH_CHARACTERS:
        raise InputError(path, f"the entry {longest[:20]!r} is over {MAX_PARAGRAPH_CHARACTERS:,} characters")
    return _Volume(int(part[1]), int(part[2]), paragraphs)


def _headword_blocks(text: str) -> Iterator[list[str]]:
    """A table or a verse breaks a paragraph into several blocks, with the etymology in the last."""
    inside = False
    blocks: list[str] = []
    for lines in text.split("\n\n"):
        block = " ".join(lines.split())
        if block in _OPENING_HEADINGS or block.startswith(_CLOSING_HEADINGS):
            inside = block in _OPENING_HEADINGS
        elif inside and (block.startswith("* * *") or _HEADWORD.match(lines.lstrip("\n"))):
            if blocks:
                yield blocks
            blocks = [] if block.startswith("*") else [block]
        elif inside and blocks and block and not blocks[-1].endswith(".]"):
            blocks.append(block)
    if blocks:
        yield blocks
