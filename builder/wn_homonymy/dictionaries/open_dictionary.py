"""The open-dictionary files: English Wiktionary's senses by etymology section, without the etymologies."""

import re
import tarfile
from collections.abc import Iterator, Set
from itertools import chain
from pathlib import Path

import msgspec

from wn_homonymy.core.entry import Definition, Entries, Entry
from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.wiktionary import find_pointer, normal_labels, pointer_etymology
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError

PARSER_VERSION = 2
MAX_FILE_BYTES = 64 << 20  # the largest real file has 2 MB
MAX_ARCHIVE_BYTES = 2 << 30  # unpacked
LONGEST_SENSE = 4000  # characters; the rest is not read

_POS: dict[str, Pos] = {"Noun": "n", "Proper noun": "n", "Verb": "v", "Adjective": "a", "Adverb": "r"}
_WORD_FILE = re.compile(r"(?:^|/)api/([a-z]/[a-z]{1,2}\.json)$")
_LABELS = re.compile(r"\(((?:[^()]|\([^()]*\))*+)\)[\s:,]*")
_NO_LABELS: frozenset[str] = frozenset()
# These say nothing of a sense's subject. The others stay in its text: "(baseball)" is often the best clue.
_GRAMMAR = frozenset(
    {"countable", "uncountable", "transitive", "intransitive", "not comparable"}
    | {"by extension", "figurative", "figuratively"}
)


class _Sense(msgspec.Struct, gc=False):
    sense: str = ""


class _PartOfSpeech(msgspec.Struct, rename="camel", gc=False):
    part_of_speech: str = ""
    senses: tuple[_Sense, ...] = ()


class _Section(msgspec.Struct, rename="camel", gc=False):
    parts_of_speech: tuple[_PartOfSpeech, ...] = ()


class _Word(msgspec.Struct, gc=False):
    etymologies: tuple[_Section, ...] = ()


_decode_file = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_word = msgspec.json.Decoder(_Word).decode


def read_open_dictionary(path: Path, wanted: Set[str]) -> Entries:
    """Read the wanted wordforms from the tar archive, or from the folder that it unpacks to."""
    entries: Entries = {}
    for name, content in word_files(path):
        try:
            words = {w: _decode_word(raw) for w, raw in _decode_file(content).items() if w in wanted}
        except (ValueError, RecursionError) as error:
            raise InputError(path, f"{name} is not an open-dictionary file: {error}") from error
        for wordform, word in words.items():
            sections = (_entry(wordform, n, section) for n, section in enumerate(word.etymologies, 1))
            if found := tuple(entry for entry in sections if entry.definitions):
                entries[wordform] = found
    return dict(sorted(entries.items()))


def word_files(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each file of words, with its name under `api/`."""
    files = _unpacked_files(path) if path.is_dir() else _archived_files(path)
    if not (first := next(files, None)):
        raise InputError(path, "holds no files such as api/b/ba.json, so it is not the open-dictionary")
    return chain([first], files)


def _unpacked_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    api = [*folder.glob("api"), *folder.glob("*/api"), folder][0]
    for file in sorted(api.glob("?/*.json")):
        if match := _WORD_FILE.search(f"api/{file.parent.name}/{file.name}"):
            _check_size(folder, match[1], file.stat().st_size)
            yield match[1], file.read_bytes()


def _archived_files(path: Path) -> Iterator[tuple[str, bytes]]:
    with open_compressed(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            _check_size(path, member.name, member.size)
            if member.offset > MAX_ARCHIVE_BYTES:
                raise InputError(path, f"unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 30} GB")
            match = _WORD_FILE.search(member.name)
            if match and member.isfile() and (file := archive.extractfile(member)):
                yield match[1], file.read()
        stream.read(1 << 20)  # reach the checksum at the end of the compressed stream


def _check_size(path: Path, name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(path, f"{name} is over the limit of {MAX_FILE_BYTES >> 20} MB for one file")


def _entry(wordform: str, number: int, section: _Section) -> Entry:
    definitions: list[Definition] = []
    pointers = []
    for part in section.parts_of_speech:
        if not (pos := _POS.get(part.part_of_speech)):
            continue
        for sense in part.senses:
            text, labels = sense.sense[:LONGEST_SENSE].strip(), _NO_LABELS
            while match := _LABELS.match(text):
                text, labels = text[match.end() :], labels | normal_labels(match[1])
            subjects = ", ".join(sorted(labels - _GRAMMAR))
            if text.endswith(":"):  # its subsenses follow it, flattened
                text, labels = text[:-1].rstrip(), labels | {"heading"}
            if not text:
                continue
            if pointer := find_pointer(text):
                labels |= {pointer.label}
            pointers.append(pointer)
            definitions.append(
                Definition(str(len(pointers)), pos, f"({subjects}) {text}" if subjects else text, labels)
            )
    return Entry(f"{wordform}:{number}", wordform, tuple(definitions), pointer_etymology(pointers))
