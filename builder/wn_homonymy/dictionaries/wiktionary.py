"""Wiktionary's labels, parts of speech and pointer senses, shared by the two dictionaries made from it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wn_homonymy.core.entry import Etymology, Formation, Reference

_MARGINAL = {
    "obsolete": "obsolete",
    "archaic": "archaic",
    "dialect": "dialect",
    "dialects": "dialect",
    "dialectal": "dialect",
    "regional": "dialect",
    "rare": "rare",
    "uncommon": "rare",
}

# The label for a sense that only points to another word, by the words that stand before "of" or "for".
_POINTERS = {
    "inflection": r"(?:(?:simple|past|present|tense|and|(?:first|second|third)-person|singular|indicative) )*"
    r"(?:participle(?: and gerund)?|gerund|plural|past(?: tense)?|agent noun|inflection"
    r"|(?:comparative|superlative)(?: form| degree)?|(?:present|indicative|attributive) form)",
    "spelling": r"(?:alternative|obsolete|archaic|dated|rare|uncommon|informal|nonstandard|euphemistic)"
    r"(?: letter-case)? form|(?!an? |the |to )(?:[\w-]+,? ){1,7}spelling(?: form)?|misspelling",
    "clipping": r"clipping|ellipsis|short(?: form)?|contraction|aphetic form|apocopic form",
    "abbreviation": r"abbreviation",
    "acronym": r"initialism|acronym",
    "synonym": r"synonym",
}
_POINTER = re.compile(
    '(?:{}) (?:of|for) (?P<target>[^(:;,."“]+)'.format(
        "|".join(f"(?P<{label}>{pattern})" for label, pattern in _POINTERS.items())
    ),
    re.IGNORECASE,
)
# Nearly every sense fails this test, which is much cheaper than the one above.
_MAY_POINT = re.compile(r"(?!An? |To |The |One |Of |Any )").match
_LONGEST_FORM = 3  # words, of what one word can be a spelling or inflection of
_FORMATIONS = {
    "inflection": Formation.DERIVED,
    "spelling": Formation.DERIVED,
    "clipping": Formation.CLIPPING,
    "acronym": Formation.ACRONYM,
}


class Pointer(NamedTuple):
    """A sense such as "plural of foot"."""

    label: str  # inflection, spelling, clipping, acronym or synonym
    target: str


@lru_cache(maxsize=50_000)
def normal_labels(written: str) -> frozenset[str]:
    """The labels in a list such as "transitive, now rare or UK dialectal"."""
    labels: set[str] = set()
    for label in re.split(r"[,;]| or ", written.lower()):
        labels.update([_MARGINAL[word] for word in label.split() if word in _MARGINAL] or [label.strip()])
    return frozenset(labels - {""})


def find_pointer(definition: str) -> Pointer | None:
    match = _POINTER.match(definition) if _MAY_POINT(definition) else None
    if not match or not (target := match["target"].strip()):
        return None
    label = next(label for label in _POINTERS if match[label])
    if label in ("inflection", "spelling") and len(words := target.split()) > _LONGEST_FORM:
        target = words[0]  # the definition runs on with no punctuation
    if label == "abbreviation":
        label = "acronym" if " " in target else "clipping"
    return Pointer(label, target)


def pointer_etymology(pointers: Sequence[Pointer | None]) -> Etymology:
    """What an entry's senses say of its origin: nothing, unless each is a form of another word."""
    forms = [pointer for pointer in pointers if pointer and pointer.label in _FORMATIONS]
    if not forms or len(forms) < len(pointers):
        return Etymology()
    targets = dict.fromkeys(Reference(form.target) for form in forms)
    return Etymology(_FORMATIONS[forms[0].label], derived_from=tuple(targets))
