"""What a template says of a word's origin. The keywords of `etymon` are the names of the older templates."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wn_homonymy.core.entry import Formation
from wn_homonymy.languages import Language, find_language

ENGLISH, MIDDLE_ENGLISH = "en", "enm"

CALQUES = frozenset({"calque", "cal", "clq", "partial-calque", "pcal", "pclq", "psm"})
DESCENT = CALQUES | {"inh", "inherited", "der", "derived", "uder", "translit", "transliteration"}
DESCENT |= {"bor", "borrowed", "lbor", "slbor", "slb", "obor", "ubor", "abor"}
DESCENT |= {
    f"{kind}-borrowing" for kind in ("learned", "semi-learned", "orthographic", "unadapted", "adapted")
}
# Names, the formation that they claim, and how many of their arguments are terms.
FORMING = {
    name: (formation, terms)
    for names, formation, terms in [
        ("af affix com compound blend univ univerbation surf surface-analysis from", Formation.DERIVED, None),
        ("pre prefix suf suffix con confix circumfix infix", Formation.DERIVED, None),
        (
            "bf back-form back-formation deverbal denominal denom rdp redup reduplication",
            Formation.DERIVED,
            1,
        ),
        (
            "clip clipping ellip ellipsis short-for contraction abbr abbrev abbreviation",
            Formation.CLIPPING,
            1,
        ),
        ("aphetic apheretic aphetic-form apocopic-form", Formation.CLIPPING, 1),
        ("acro acronym init initialism", Formation.ACRONYM, 1),
        ("named-after", Formation.NAME, 0),
        ("onom onomatopoeic onomatopeic sound-symbolic", Formation.IMITATIVE, 0),
        ("unk unknown unc uncertain", Formation.UNKNOWN, 0),
    ]
    for name in names.split()
}
# These templates add the hyphens to their first, middle and last terms.
_HYPHENS = {
    "pre": "{}- {}- {}",
    "suf": "{} -{} -{}",
    "con": "{}- {} -{}",
    "cir": "{}- {} -{}",
    "inf": "{} -{}- -{}-",
}
_TERM = re.compile(r"(?:([A-Za-z]{2}[\w.-]*):)?([^<#]*)")


class Claim(NamedTuple):
    """A source of the word, or only the way in which it was made."""

    formation: Formation  # ABSENT for a word that is only compared
    language: str = ENGLISH
    form: str = ""
    entry: str = ""
    is_guess: bool = False
    is_beside: bool = False  # the source before it, and not behind that one

    @property
    def is_affix(self) -> bool:
        return self.form.lstrip("*").startswith("-") or (self.language == ENGLISH and self.form.endswith("-"))


def term_claims(name: str, terms: Sequence[str], default: str = ENGLISH) -> Iterator[Claim]:
    """One for each term, such as `la:zibum<t:peg>`. A term with no language is in the `default` one."""
    if name not in FORMING and name not in DESCENT:
        return
    formation, count = FORMING.get(name, (Formation.DERIVED, None))
    matches = [match for term in terms[:count] if (match := _TERM.match(term))]
    if count is not None and not any(match[0] for match in matches):
        yield Claim(formation)
    first, middle, last = _HYPHENS.get(name[:3] if count is None else "", "{} {} {}").split()
    for place, match in enumerate(matches):
        form = re.sub(r"\[\[(?:[^\[\]|]*\|)?|\]\]", "", match[2]).strip()
        if form.strip("-+") and "-" not in (form[0], form[-1]):
            form = (first if not place else last if place == len(matches) - 1 else middle).format(form)
        if (found := find_language(match[1] or default)) and found.code != "und":
            code, form = broad_code(found), form if form.strip("-+") else ""
            if code != ENGLISH or form:
                yield Claim(
                    formation if code == ENGLISH else Formation.TAKEN, code, form, is_beside=place > 0
                )


def broad_code(language: Language) -> str:
    """A variety of English, or of Middle English, counts as that language."""
    return next((code for code in (ENGLISH, MIDDLE_ENGLISH) if code in language.path), language.code)


def named_language(name: str) -> str:
    """The code of a language with just this name, or else nothing."""
    found = find_language(name)
    return broad_code(found) if found and found.name == name else ""
