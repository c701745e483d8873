"""A Wiktionary etymology, from its templates and the words between them.

Templates and set phrases are claims, taken in the order of the text. The first decides the formation, but
Middle English decides nothing: it is looked through.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.languages import Language, find_language

LONGEST_ETYMOLOGY = 4000  # characters; the rest is not read

_DESCENT = {"inh", "inherited", "der", "derived", "uder", "bor", "borrowed", "lbor", "slbor", "obor", "ubor"}
_DESCENT |= {"abor", "learned borrowing", "semi-learned borrowing", "unadapted borrowing"}
_ALL, _FIRST, _LAST, _MIDDLE = slice(None), slice(1), slice(-1, None), slice(1, -1)
# Template names, the formation that they claim, and which of their terms are words rather than affixes.
_FORMING = {
    name: (formation, words)
    for names, formation, words in [
        ("af affix com compound blend univ univerbation surf surface-analysis from", Formation.DERIVED, _ALL),
        (
            "bf back-form back-formation deverbal redup reduplication suf suffix infix",
            Formation.DERIVED,
            _FIRST,
        ),
        ("pre prefix", Formation.DERIVED, _LAST),
        ("con confix circumfix", Formation.DERIVED, _MIDDLE),
        (
            "clip clipping ellipsis short-for aphetic-form apocopic-form contraction",
            Formation.CLIPPING,
            _FIRST,
        ),
        ("acronym initialism", Formation.ACRONYM, _FIRST),
        ("named-after", Formation.NAME, slice(0)),
        ("onom onomatopoeic onomatopeic sound-symbolic", Formation.IMITATIVE, slice(0)),
        ("unk unknown unc uncertain", Formation.UNKNOWN, slice(0)),
    ]
    for name in names.split()
}
_MENTIONS = {"m", "mention", "l", "link", "doublet", "dbt", "cog", "cognate"}
_PHRASES = {
    Formation.UNKNOWN: r"^(?:unknown|uncertain|unclear)|(?:unknown|uncertain|obscure) (?:origin|etymology)"
    r"|(?:origin|etymology) (?:is )?(?:unknown|uncertain|obscure|unclear)",
    Formation.IMITATIVE: r"imitative|onomatop|echoic",
    Formation.ACRONYM: r"acronym|initialism",
    Formation.CLIPPING: r"clipping of|short for|shorten(?:ing|ed)|abbreviation of",
    Formation.NAME: r"named (?:after|for)|from the (?:sur|brand |trade )?name",
}
_PHRASE = re.compile("|".join(f"(?P<{formation}>{pattern})" for formation, pattern in _PHRASES.items()), re.I)
_OWN_SECTION = re.compile(r"(?:from|see) (?:etymology (\d+)|the (?:noun|verb|adjective)\b|above)", re.I)
_PROSE_DESCENT = re.compile(r"(?<!loan )[Ff]rom ((?:[A-Z][\w-]{1,30} ){1,4})([^\s,.;(]*)")
_ASIDE = re.compile(r"\b(?:[Cc]ognates?|[Aa]kin to|[Cc]ompare|[Cc]f\.|[Dd]oublet|[Rr]elated to|[Dd]isplaced)")
_DERIVES = re.compile(r"\b(?:from|of|for|^see)(?: the (?:noun|verb|adjective))? $", re.I)
_TERM = re.compile(r"(?:([A-Za-z]{2}[\w.-]*):)?([^<#]*)")
_OLD_TERM = re.compile(r"(?:([^<>]*)>)?([^<>]*)>[^<>]*")  # language>term>id, or term>id
_ROOT_BOX = re.compile(r"^ *PIE (?:word|root)\n *\*.*\n?", re.M)


class Template(msgspec.Struct, gc=False):
    name: str = ""
    args: dict[str, str] = {}
    expansion: str = ""


class _Claim(NamedTuple):
    place: int  # in the text
    formation: Formation  # ABSENT for a word that is only compared
    language: str = "en"
    form: str = ""
    entry: str = ""


def prose(text: str) -> str:
    """An etymology without the "PIE word" boxes and the "Etymology tree" block that may open it."""
    text = _ROOT_BOX.sub("", text)
    if text.startswith("Etymology tree\n"):
        lines = text.split("\n")
        last = max((n for n, line in enumerate(lines) if line.startswith("English ")), default=0)
        text = "\n".join(lines[last + 1 :])
    return text.strip()[:LONGEST_ETYMOLOGY]


def read_etymology(wordform: str, text: str, templates: Sequence[Template]) -> Etymology:
    story = _ASIDE.split(text.partition("\n")[0], 1)[0]  # where the descent is told
    claims = [*_template_claims(text, templates)]
    compare = [claim for claim in claims if claim.formation == Formation.ABSENT or claim.place > len(story)]
    claims = [claim for claim in claims if claim.formation != Formation.ABSENT and claim.place <= len(story)]
    if all(claim.language == "enm" for claim in claims):  # `etymon` names only the nearest ancestor
        claims += _prose_descent(story)
    claims = sorted([*_phrase_claims(wordform, story), *claims], key=lambda claim: claim.place)

    descent = [claim for claim in claims if claim.language != "en"]
    formation = next((claim.formation for claim in claims if claim.language != "enm"), Formation.ABSENT)
    return Etymology(
        formation,
        origins=_etymons(_origins(story, descent)) if formation == Formation.TAKEN else (),
        ancestors=_etymons(descent) if formation != Formation.UNKNOWN else (),
        derived_from=_references(claims) if formation != Formation.UNKNOWN else (),
        compare=_references(compare if formation != Formation.UNKNOWN else claims + compare),
    )


def _template_claims(text: str, templates: Sequence[Template]) -> Iterator[_Claim]:
    place = 0
    for template in templates:
        if template.expansion:
            place = max(place, text.find(template.expansion, place))
        name = template.name.removesuffix("+").removesuffix("-lite")
        language, *terms = (template.args.get(str(n), "") for n in range(1, 10))
        if language != "en":
            continue
        if name in _DESCENT:
            for source in terms[0].split(","):
                yield from _claims(place, "der", [terms[1] or terms[2]], source)
        elif name in ("etymon", "ety"):  # keywords such as `:bor`, each followed by its terms
            terms = [":from", *_in_new_syntax(terms)]
            starts = [n for n, term in enumerate(terms) if term.startswith(":")]
            for start, end in pairwise([*starts, len(terms)]):
                yield from _claims(place, terms[start][1:].partition("<")[0], terms[start + 1 : end])
        elif name in _MENTIONS:
            derives = _DERIVES.search(text[max(0, place - 25) : place])
            words = terms if name in ("doublet", "dbt") else terms[:1]
            for claim in _claims(place, "from", words):
                yield claim if derives else claim._replace(formation=Formation.ABSENT)
        else:
            languages = (template.args.get(f"lang{n}") for n in range(1, 9))
            terms = [f"{code}:{term}" if code else term for code, term in zip(languages, terms, strict=True)]
            yield from _claims(place, name.replace(" ", "-"), terms)


def _in_new_syntax(terms: Sequence[str]) -> Sequence[str]:
    """What `etymon` now writes as `:bor|fr:za<id:peg>`, older dumps have as `bor|fr>za>peg`."""
    if not any(map(_OLD_TERM.fullmatch, terms)):
        return terms
    return [
        f"{match[1] or 'en'}:{match[2]}" if (match := _OLD_TERM.fullmatch(term)) else f":{term}"
        for term in terms
        if term not in ("", "unc", "conf")  # these say how sure the keyword is
    ]


def _claims(place: int, name: str, terms: Sequence[str], default: str = "en") -> Iterator[_Claim]:
    if name not in _FORMING and name not in _DESCENT:
        return
    formation, words = _FORMING.get(name, (Formation.DERIVED, _ALL))
    terms = list(terms)
    while len(terms) > 1 and not terms[-1]:
        terms.pop()
    terms = [] if words == _LAST and len(terms) == 1 else terms[words]  # a prefix may stand alone
    if not terms and words != _ALL:
        yield _Claim(place, formation)
    for match in filter(None, map(_TERM.match, terms)):
        found, form = find_language(match[1] or default), re.sub(r"\[\[|\]\]", "", match[2]).strip()
        if found and found.code != "und" and _code(found) != "en":
            yield _Claim(place, Formation.TAKEN, _code(found), "" if form == "-" else form)
        elif found and form:
            yield _Claim(place, formation, "en", "" if "-" in (form[0], form[-1]) else form)


def _code(language: Language) -> str:
    """A variety of English, or of Middle English, counts as that language."""
    return next((code for code in ("en", "enm") if code in language.path), language.code)


def _phrase_claims(wordform: str, story: str) -> Iterator[_Claim]:
    if match := _PHRASE.search(story):
        yield _Claim(match.start(), Formation(str(match.lastgroup)))
    if match := _OWN_SECTION.match(story):
        yield _Claim(0, Formation.DERIVED, "en", wordform, f"{wordform}:{match[1]}" if match[1] else "")


def _prose_descent(story: str) -> Iterator[_Claim]:
    for match in _PROSE_DESCENT.finditer(story):
        found = find_language(match[1])
        if found and found.name == match[1].strip() and _code(found) != "en":
            yield _Claim(match.start(1), Formation.TAKEN, _code(found), match[2])


def _origins(story: str, descent: Sequence[_Claim]) -> Iterator[_Claim]:
    """The first source past Middle English, and those that "or" or "and" puts beside it."""
    sources = [claim for claim in descent if claim.language != "enm"]
    yield sources[0]
    for before, claim in pairwise(sources):
        if (claim.language, claim.form) == (before.language, before.form):
            continue  # the text repeats what `etymon` said
        between = re.sub(r"\([^()]*\)|“[^“”]*”", "", story[before.place : claim.place])
        if between and not re.search(r"\b(?:or|and)\b(?![^,]*, from)", between):
            return
        yield claim


def _etymons(claims: Iterable[_Claim]) -> tuple[Etymon, ...]:
    return tuple(dict.fromkeys(Etymon(claim.language, claim.form) for claim in claims))


def _references(claims: Iterable[_Claim]) -> tuple[Reference, ...]:
    english = (claim for claim in claims if claim.language == "en" and claim.form)
    return tuple(dict.fromkeys(Reference(claim.form, claim.entry) for claim in english))
