"""Answer files of word sense disambiguation: `id key…`, or Senseval's `lexelt id key/weight… !! comment`."""

import re
from collections import Counter
from operator import itemgetter

from wn_homonymy.reading.annotation.tagger import UNTAGGED, Tagger, notation_of, opening
from wn_homonymy.reading.notations import Notation
from wn_homonymy.reading.senses import Miss
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import lines_from

_MAX_ID_FIELDS = 2
_WEIGHT = re.compile(r"(?<=[:.\w])/[\d.]+(?:[eE]-?\d+)?$")
_FIELD = re.compile(r"\S+")
_NO_SENSE = UNTAGGED | {"U", "P"}  # with Senseval's answers for "unassignable" and "proper noun"


def count_id_fields(text: str) -> int | None:
    """How many fields usually stand before the keys, or None if this is no key file."""
    shapes: Counter[int | None] = Counter()
    for line in opening(text).splitlines():
        if (fields := line.partition("!!")[0].split()) and not line.startswith("#"):
            if (ids := _first_answer(fields)) is not None:
                is_listed = any(x[-1] in ",;|" or x in "-=" for x in fields[:ids]) or "," in fields[ids]
                shapes[None if is_listed or ids > _MAX_ID_FIELDS else ids] += 1
            elif len(fields) > 1 and fields[-1] not in _NO_SENSE and "%" not in fields[-1]:
                shapes[None] += 1
    return shapes.most_common(1)[0][0] if shapes else None


def annotate_key_file(text: str, id_fields: int, tagger: Tagger, *, replace: bool, drop_stale: bool) -> str:
    """Each line's lemmas after its keys, or in their place. A key with no lemma then stands for itself."""
    written, start, first = [], 0, 1
    while start < len(text):
        lines, start = lines_from(text, start)
        gap = "\t" if "\t" in lines[0] else " "
        parts = [line.rstrip("\r\n").rpartition(gap) for line in lines]
        # The usual line has ids and one key. Looking a block's keys up at once halves the time.
        lemmas = list(map(tagger.known.get, map(itemgetter(2), parts)))
        for place, (line, (ids, _, key), lemma) in enumerate(zip(lines, parts, lemmas, strict=True)):
            if lemma and line[0] > "#" and "%" not in ids and (gap not in ids or _is_senseval(ids, key)):
                tagger.keys += 1
                head, _, end = line.rpartition(key)
                lines[place] = f"{head}{lemma}{end}" if replace else f"{head}{key}{gap}{lemma}{end}"
            elif line[0] != "#":
                lines[place] = _line(line, first + place, id_fields, tagger, replace, drop_stale)
        written.append("".join(lines))
        first += len(lines)
    return "".join(written)


def _is_senseval(ids: str, key: str) -> bool:
    return len(ids.split()) <= _MAX_ID_FIELDS and "!!" not in ids and "%" in key


def _line(line: str, number: int, id_fields: int, tagger: Tagger, replace: bool, drop_stale: bool) -> str:
    spans = list(_FIELD.finditer(line.partition("!!")[0]))
    fields = [span[0] for span in spans]
    first = next((n for n, field in enumerate(fields[: id_fields + 1]) if field in tagger.known), None)
    first = _first_answer(fields) if first is None or "%" in "".join(fields[:first]) else first
    if first is None:  # the line has no answer, Senseval's letter, or a slip
        first = max(id_fields, min(len(fields) - 1, _MAX_ID_FIELDS))
    if first > _MAX_ID_FIELDS:
        raise InputError(tagger.path, "is not a line of a key file: one or two ids, then sense keys", number)
    if first >= len(fields):
        return line
    lemmas: list[str] = []
    for answer in fields[first:]:
        key = _WEIGHT.sub("", answer)
        found = Miss.OUT_OF_SCOPE if key in _NO_SENSE else tagger.tag(key, number)
        if not isinstance(found, Miss):
            weight = answer[len(key) :] * replace  # a scorer adds up the weights of one lemma
            lemmas += [found + weight] if weight or found not in lemmas else []
        elif replace and not (drop_stale and found == Miss.STALE):
            lemmas.append(answer)
    start, end = spans[first].start(), spans[-1].end()
    gap = "\t" if line[:start].endswith("\t") else " "
    answers = gap.join(lemmas if replace else (line[start:end], *lemmas))
    return answers and f"{line[:start]}{answers}{line[end:]}"


def _first_answer(fields: list[str]) -> int | None:
    """An id such as `bank.n.12` or `i7` looks like a synset, which can be an answer only at the end."""
    for place, field in enumerate(fields):
        notation = notation_of(_WEIGHT.sub("", field))
        if "%" in field or (notation and (notation < Notation.SYNSET or 0 < place == len(fields) - 1)):
            return place
    return None
