"""Wiktionary as wiktextract gives it: one JSON line a word, part of speech and etymology, in any language."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from pathlib import Path

import msgspec

from wn_homonymy.core.entry import Definition, Entries, Entry, Etymology, Formation
from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.kaikki.etymology import read_etymology
from wn_homonymy.dictionaries.kaikki.prose import Template
from wn_homonymy.dictionaries.wiktionary import Pointer, find_pointer, normal_labels, pointer_etymology
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.progress import progress

PARSER_VERSION = 3
MAX_LINE_BYTES = 64 << 20

_BLOCK_BYTES = 1 << 20
_POS: dict[str | None, Pos] = {"noun": "n", "name": "n", "verb": "v", "adj": "a", "adv": "r"}


class _Head(msgspec.Struct, gc=False):
    word: str | None = None
    lang: str | None = None
    lang_code: str | None = None


class _Link(msgspec.Struct, gc=False):
    word: str | None = None


class _Sense(msgspec.Struct, gc=False):
    glosses: tuple[str, ...] | None = None  # from parent to child
    tags: tuple[str, ...] | None = None
    topics: tuple[str, ...] | None = None
    form_of: tuple[_Link, ...] | None = None
    alt_of: tuple[_Link, ...] | None = None


class _Record(msgspec.Struct, gc=False):
    word: str
    pos: str | None = None
    senses: tuple[_Sense, ...] | None = None
    etymology_number: int | str | None = None
    etymology_text: str | None = None
    etymology_templates: tuple[Template, ...] | None = None


@dataclass
class _Section:
    """The records of one wordform that share an etymology."""

    number: str
    etymology: Etymology
    text: str
    senses: dict[tuple[Pos, str], tuple[frozenset[str], Pointer | None]] = field(default_factory=dict)


_decode_head = msgspec.json.Decoder(_Head).decode
_decode_record = msgspec.json.Decoder(_Record).decode


def read_kaikki(path: Path, wanted: Set[str]) -> Entries:
    """Stream the file, plain or compressed, keeping only the English records of the wanted wordforms."""
    words: dict[str, dict[str, _Section]] = {}
    for record in _records(path, wanted):
        if not any(sense.glosses for sense in record.senses or ()):
            continue  # from the thesaurus, or a redirect
        number, text = str(record.etymology_number or ""), record.etymology_text or ""
        sections = words.setdefault(record.word, {})
        if (key := number or text) not in sections:  # old data has no numbers, but repeats the text
            sections[key] = _Section(
                number, *read_etymology(record.word, text, record.etymology_templates or ())
            )
        if pos := _POS.get(record.pos):
            for sense in record.senses or ():
                _add_sense(sections[key], pos, sense)
    entries = ((word, tuple(_entries(word, list(words.pop(word).values())))) for word in sorted(words))
    return {word: found for word, found in entries if found}


def _records(path: Path, wanted: Set[str]) -> Iterator[_Record]:
    number = 0
    try:
        for lines in progress(_blocks_of_lines(path), "Reading kaikki"):
            for line in lines:
                number += 1
                if line.isspace():
                    continue
                # Skipping over the other fields is as fast as searching the line for "English", and it checks
                # that the line is whole.
                head = _decode_head(line)
                if head.word in wanted and (head.lang_code or head.lang) in ("en", "English"):
                    yield _decode_record(line)
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"is not a whole wiktextract record, on one line ({error})", number) from error


def _blocks_of_lines(path: Path) -> Iterator[list[bytes]]:
    with open_compressed(path, threads=1) as stream:
        block = stream.read(_BLOCK_BYTES).removeprefix(b"\xef\xbb\xbf")
        while block:
            rest = stream.readline(MAX_LINE_BYTES)
            if len(rest) == MAX_LINE_BYTES:
                raise InputError(path, f"has a line over the limit of {MAX_LINE_BYTES >> 20} MB")
            yield BytesIO(block + rest).readlines()
            block = stream.read(_BLOCK_BYTES)


def _add_sense(section: _Section, pos: Pos, sense: _Sense) -> None:
    glosses = [gloss.strip().rstrip(":") for gloss in sense.glosses or ()]
    if not (glosses and glosses[-1]):
        return
    for parent in filter(None, glosses[:-1]):
        section.senses.setdefault((pos, parent), (frozenset({"heading"}), find_pointer(parent)))
    pointer = find_pointer(glosses[-1])
    for label, links in ("inflection", sense.form_of), ("spelling", sense.alt_of):
        if links and links[0].word:
            pointer = Pointer(pointer.label if pointer else label, links[0].word)
    tags = [tag for tag in (*(sense.tags or ()), *(sense.topics or ())) if tag not in ("form-of", "alt-of")]
    labels = normal_labels(",".join([*tags, pointer.label] if pointer else tags))
    section.senses.setdefault((pos, glosses[-1]), (labels, pointer))


def _entries(wordform: str, sections: list[_Section]) -> Iterator[Entry]:
    taken = {section.number for section in sections}
    free = (number for number in map(str, count(1)) if number not in taken)
    for section in sections:
        number, etymology = section.number or next(free), section.etymology
        if etymology.formation == Formation.ABSENT and not etymology.ancestors:
            from_senses = pointer_etymology([pointer for _, pointer in section.senses.values()])
            etymology = from_senses if from_senses.derived_from else etymology
        definitions = tuple(
            Definition(str(n), pos, text, labels)
            for n, ((pos, text), (labels, _)) in enumerate(section.senses.items(), 1)
        )
        if definitions:
            yield Entry(f"{wordform}:{number}", wordform, definitions, etymology, etymology_text=section.text)
