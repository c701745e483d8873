"""Answer files of word sense disambiguation: `id key…`, or Senseval's `lexelt id key/weight… !! comment`."""

import io
import re
from collections import Counter

from wn_homonymy.reading.annotation.keys import SENSE_KEY, Tagger, opening

_MAX_ID_FIELDS = 2
_WEIGHTED = re.compile(r"(.*:\d*)(/[\d.eE-]+)")
_NO_SENSE = frozenset({"U", "P"})  # Senseval's answers for "unassignable" and "proper noun"


def count_id_fields(text: str) -> int | None:
    """How many fields stand before the keys, or None if most lines with a key are of another shape."""
    shapes: Counter[int | None] = Counter()
    for line in opening(text).splitlines():
        if "%" in line:
            fields = line.partition("!!")[0].split()
            are_keys = [bool(SENSE_KEY.fullmatch(_unweighted(field)[0])) for field in fields]
            ids = are_keys.index(True) if any(are_keys) else _MAX_ID_FIELDS + 1
            fits = ids <= _MAX_ID_FIELDS and not any(field[-1] in ",;|" for field in fields[:ids])
            shapes[ids if fits else None] += 1
    return shapes.most_common(1)[0][0] if shapes else None


def annotate_key_file(text: str, id_fields: int, tagger: Tagger, *, replace: bool) -> str:
    """Each line's lemmas after its keys, or in their place. A key with no lemma then stands for itself."""
    shape = re.compile(rf"(\s*(?:\S+\s+){{{id_fields}}})(\S(?:.*\S)?)")
    written = io.StringIO(newline="")
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if not line.startswith("#") and (match := shape.match(line.partition("!!")[0])):
            ids, keys = match.groups()
            gap = "\t" if ids.endswith("\t") else " "
            lemmas = _lemmas(keys.split(), number, tagger, replace)
            answers = gap.join(lemmas if replace else (keys, *lemmas))
            line = f"{ids}{answers}{line[match.end() :]}"
        written.write(line)
    return written.getvalue()


def _lemmas(answers: list[str], line: int, tagger: Tagger, replace: bool) -> list[str]:
    lemmas: list[str] = []
    seen = set()
    for answer in answers:
        key, weight = _unweighted(answer) if "/" in answer else (answer, "")
        lemma = "" if key in _NO_SENSE else tagger.tag(key, line)
        if replace and (weight or not lemma):  # a scorer adds up the weights of one lemma
            lemmas.append((lemma or key) + weight)
        elif lemma and lemma not in seen:
            lemmas.append(lemma)
            seen.add(lemma)
    return lemmas


def _unweighted(answer: str) -> tuple[str, str]:
    match = _WEIGHTED.fullmatch(answer)
    return (match[1], match[2]) if match else (answer, "")
