"""From a word as it stands in a text to its wordforms. The browser's search takes its rules from here."""

import difflib
import unicodedata
from collections.abc import Iterator

from wn_homonymy.core.sense import Pos, fold
from wn_homonymy.release import Release
from wn_homonymy.support.text import as_typed

MAX_LETTERS = 200
_RULES: dict[Pos, str] = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y 's: s':",
    "v": "s: ies:y es: ied:y ed:e ed: ing:e ing: "
    + " ".join(f"{c}{c}ed:{c} {c}{c}ing:{c}" for c in "bdglmnprt"),
    "a": "ier:y iest:y er:e est:e er: est:",
}
# An ending, what stands in its place in the wordform, and the part of speech that the wordform must have.
ENDINGS = tuple(
    (x.partition(":")[0], x.partition(":")[2], pos) for pos in _RULES for x in _RULES[pos].split()
)


def plain(text: str) -> str:
    """Folded, and without accents."""
    return "".join(
        c for c in unicodedata.normalize("NFD", fold(as_typed(text))) if not unicodedata.combining(c)
    )


def wordforms_of(typed: str, release: Release) -> list[str]:
    """The word itself, then what it is a form of. Typed in lower case, *banks* is *bank* before *Banks*."""
    if len(typed) > MAX_LETTERS:
        return []
    rows, bare = release.layer.placements, plain(typed)
    found = [form for form in (fold(as_typed(typed)), bare) if form in rows]
    found = found or [form for form in (bare.replace("-", " "), bare.replace(" ", "-")) if form in rows]
    for stem, pos in _stems(bare, release):
        if any(pos in (None, row.pos) for row in rows.get(stem, ())):
            found.append(stem)
    found = list(dict.fromkeys(found))
    if len(found) > 1 and typed.islower():
        found.sort(key=lambda form: _is_name(form, release))
    return found


def close_to(typed: str, release: Release) -> list[str]:
    """Up to three wordforms that are spelt almost so."""
    form = plain(typed[:MAX_LETTERS])
    near = (x for x in release.layer.placements if abs(len(x) - len(form)) < 3)
    return difflib.get_close_matches(
        form, [x for x in near if x[0] == form[:1] or x[-2:] == form[-2:]], 3, 0.75
    )


def _stems(form: str, release: Release) -> Iterator[tuple[str, Pos | None]]:
    """In a phrase, any one word may be inflected: *gave up*, *river banks*."""
    yield from ((stem, None) for stem in release.forms.get(form, ()))
    words = form.split()
    for place, word in enumerate(words):
        stems: list[tuple[str, Pos | None]] = [(stem, None) for stem in release.forms.get(word, ())]
        if len(word) > 2 and not word.endswith("ss"):
            stems += [(word[: -len(end)] + start, pos) for end, start, pos in ENDINGS if word.endswith(end)]
        yield from ((" ".join([*words[:place], stem, *words[place + 1 :]]), pos) for stem, pos in stems)


def _is_name(wordform: str, release: Release) -> bool:
    return not any(wordform in x.spellings for x in release.layer.word(wordform, "curated").values())
