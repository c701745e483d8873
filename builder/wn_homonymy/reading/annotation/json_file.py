"""JSON Lines, and JSON. Each object with a field of senses gains a field, and no other byte changes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wn_homonymy.reading.annotation.tagger import WORDFORM_COLUMNS, Tagger, likeliest, notation_of
from wn_homonymy.reading.notations import Notation
from wn_homonymy.support.errors import InputError

LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"])')
_SAMPLE = 1000  # records, from the first that has a sense
_START = re.compile(r"\S")
_DECODE = json.JSONDecoder().raw_decode
_Object = dict[str, Any]


def annotate_json(text: str, field: str | None, wordform: str | None, name: str, tagger: Tagger) -> str:
    try:
        return "".join(_pieces(text, field or _field(text, tagger), wordform, name, tagger))
    except json.JSONDecodeError as error:
        raise InputError(
            tagger.path, f"is not valid JSON or JSON Lines: {error.msg}", error.lineno
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            tagger.path, "is JSON that is nested too deeply, or has too long a number"
        ) from error


def _pieces(text: str, field: str, wordform: str | None, name: str, tagger: Tagger) -> Iterator[str]:
    spellings = {re.escape(json.dumps(field, ensure_ascii=escaped)) for escaped in (True, False)}
    # Every string is matched, so that the search never starts inside one.
    places = re.compile(rf'(?:{"|".join(spellings)})(\s*:\s*)|"[^"\\]*(?:\\.[^"\\]*)*"')
    label, done, line = json.dumps(name), 0, 1
    for record, start, end in _records(text):
        holders = list(_holders(record, field))
        found = [match for match in places.finditer(text, start, end) if match[1]]
        if len(found) != len(holders):
            cause = f"has the field {field!r} twice in one object, or spells it with escapes"
            raise InputError(tagger.path, cause, text.count("\n", 0, start) + 1)
        for holder, match in zip(holders, found, strict=True):
            line += text.count("\n", done, stop := _DECODE(text, match.end())[1])
            if name in holder:
                raise InputError(
                    tagger.path, f"already has a field {name}. Name the new one with --name.", line
                )
            word = (
                holder.get(wordform)
                if wordform
                else next(filter(None, map(holder.get, WORDFORM_COLUMNS)), "")
            )
            lemmas = json.dumps(_lemmas(holder[field], word, line, tagger))
            yield f"{text[done:stop]}, {label}: {lemmas}"
            done = stop
    if not done:
        raise InputError(tagger.path, f"is JSON with no field {field!r}")
    yield text[done:]


def _lemmas(value: object, word: object, line: int, tagger: Tagger) -> object:
    """In the shape of the value: a list for a list, and null where there is no lemma."""
    if isinstance(value, list):
        words = word if isinstance(word, list) and len(word) == len(value) else [word] * len(value)
        return [_lemmas(*pair, line, tagger) for pair in zip(value, words, strict=True)]
    if not isinstance(value, str):
        return None
    return " ".join(tagger.tag_cell(value, line, word if isinstance(word, str) else "")) or None


def _records(text: str) -> Iterator[tuple[object, int, int]]:
    end = 0
    while start := _START.search(text, end):
        record, end = _DECODE(text, start.start())
        yield record, start.start(), end


def _holders(value: object, field: str) -> Iterator[_Object]:
    """In the order of the text. A field that holds objects is no field of senses, and is refused."""
    if isinstance(value, list):
        for item in value:
            yield from _holders(item, field)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name == field:
                yield value
            elif isinstance(item, list | dict):
                yield from _holders(item, field)


def _strings(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, list | dict):
        for name, item in value.items() if isinstance(value, dict) else ((field, x) for x in value):
            yield from _strings(item, name)


def _field(text: str, tagger: Tagger) -> str:
    notations: dict[str, Notation] = {}
    seen = 0
    for record, _, _ in _records(text):
        for field, cell in _strings(record):
            if field and (notation := notation_of(cell)):
                notations[field] = min(notation, notations.get(field, notation))
        if notations and (seen := seen + 1) >= _SAMPLE:
            break
    if len(fields := likeliest(notations)) == 1:
        return fields[0]
    if fields:
        cause = f"is JSON with senses in several fields. Choose one with --column: {', '.join(fields[:9])}"
        raise InputError(tagger.path, cause)
    raise InputError(tagger.path, 'is JSON with no field of senses, such as {"sense": "bank%1:14:00::"}')
