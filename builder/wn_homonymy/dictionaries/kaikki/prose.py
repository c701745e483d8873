"""An etymology's prose: its templates and set phrases, and the words that join them."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

import msgspec

from wn_homonymy.core.entry import Formation
from wn_homonymy.dictionaries.kaikki.claims import (
    CALQUES,
    DESCENT,
    ENGLISH,
    MIDDLE_ENGLISH,
    Claim,
    named_language,
    term_claims,
)

MOST_ARGUMENTS = 20  # of a template; the rest are not read

_MENTIONS = {"m", "mention", "l", "link", "doublet", "dbt", "cog", "cognate"}
_PHRASES = {
    Formation.UNKNOWN: r"^(?:unknown|uncertain|unclear)|(?:unknown|uncertain|obscure) (?:origin|etymology)"
    r"|(?:origin|etymology) (?:is )?(?:unknown|uncertain|obscure|unclear)",
    Formation.IMITATIVE: r"imitative|onomatop|echoic",
    Formation.ACRONYM: r"acronym|initialism",
    Formation.CLIPPING: r"clipping of|short for|shorten(?:ing|ed)|abbreviation of",
    Formation.NAME: r"named (?:after|for)|from the (?:sur|brand |trade )?name",
}
_PHRASE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PHRASES.items()), re.I | re.M)
_OWN_SECTION = re.compile(r"(?:from|see) (?:etymology (\d+)|the (?:noun|verb|adjective)\b|above)", re.I)
_NAMED_SOURCE = re.compile(
    r"(?:(?<!loan )[Ff]rom|via|[Bb]orrowing of|[Cc]alque of) (?:the )?"
    r"((?:[A-Z][\w-]{1,30} ){1,4})([^\s,.;(]*)"
)
# Newer dumps do not list the templates that only mention a word.
_BARE_STEP = re.compile(r"(?:, from (?=\*)|participle of )([^\s,.;]+)")
_BARE_BASE = re.compile(r"(?: of| from)? ([a-z][\w-]+)(?=[.,;]| \(|$)")
_DERIVES = re.compile(r"(?:\b(?:[Ff]rom|of|for|^See)(?: the (?:noun|verb|adjective)|(?: [A-Z][\w-]+)*)|\+) $")
_END = r"(?<!\b[A-Za-z])(?<!\b[Cc][af])\.\s+(?=[A-Z])|\n"  # of a sentence
# An aside runs to the end of its brackets or its sentence, or to a semicolon before the descent goes on.
_COMPARES = (
    r"\b(?:[Cc]ognates?|[Aa]kin to|[Cc]ompare|[Cc]f\.|[Dd]oublet|[Rr]elated to|[Dd]isplac"
    r"|[Ee]clipsed|[Ss]ee also|[Mm]ore at|whence|[Nn]ot (?:from|related)|[Uu]nrelated)"
)
_ASIDE = re.compile(
    rf"“[^“”\n]*”|\((?:see |{_COMPARES})(?:[^()\n]|\([^()\n]*\))*+\)"
    rf"|{_COMPARES}(?:\([^()\n]*\)|(?!{_END}|; (?:[a-z]+ )?from )[^)])*+"
)
_GOES_ON = re.compile(
    r"(?:Further|Ultimately|From|Of|Perhaps|Possibly|Probably|Likely|Itself|This (?:is|in turn)|The latter"
    r"|By surface|Equivalent|Morphologically|Analy[sz]able)\b"
)
_HEDGE = re.compile(
    r"\b(?:perhaps|possibl[ey]|probabl[ey]|likely|may(?:be)?|might|could|apparently|presumably|suggested)\b",
    re.I,
)
_BESIDE = re.compile(r"(?:\b(?:or|and)\b(?! (?:its|their) )|/)(?![^,]*, (?:\w+ )?from)")
_SIDETRACK = re.compile(
    r"\+|influenc|reinforc|conflat|confus|merg|blend|associat|rather than|; (?:and|or) |\bunder\b"
)


class Template(msgspec.Struct, gc=False):
    name: str = ""
    args: dict[str, str] = {}
    expansion: str = ""

    @property
    def terms(self) -> list[str]:
        """Its numbered arguments after the language, if that is English."""
        numbered = [
            self.args[n] for n in takewhile(self.args.__contains__, map(str, range(1, MOST_ARGUMENTS)))
        ]
        return numbered[1:] if numbered[:1] == [ENGLISH] else []


class _Placed(NamedTuple):
    start: int
    end: int
    claim: Claim
    is_calque: bool = False


def prose_claims(wordform: str, text: str, templates: Sequence[Template]) -> list[Claim]:
    """The claims of the sentences that tell the descent, in order, then the words that are only compared."""
    plain = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    placed = list(_template_claims(text, plain, templates))
    told = [
        x for x in placed if x.claim.formation != Formation.ABSENT and plain[x.start : x.start + 1] != " "
    ]
    told += _phrase_claims(wordform, plain)
    untemplated = [_Placed(*x.span(1), Claim(Formation.TAKEN, "", x[1])) for x in _BARE_STEP.finditer(plain)]
    if all(x.claim.language in (ENGLISH, MIDDLE_ENGLISH) for x in told):  # `etymon` writes prose of its own
        untemplated += _named_sources(plain)
    told += [x for x in untemplated if not any(y.start <= x.start < y.end for y in told)]
    story = list(_story(plain, sorted(told, key=lambda x: x.start)))
    return story + [x.claim._replace(formation=Formation.ABSENT) for x in placed if x not in told]


def _story(text: str, told: Sequence[_Placed]) -> Iterator[Claim]:
    """It starts with the first sentence that claims anything. Its line ends where it turns aside."""
    line: list[_Placed] = []
    is_decided = has_turned = False
    for now in told:
        claim, before = now.claim, line[-1] if line else _Placed(0, 0, Claim(Formation.ABSENT))
        if not claim.language:
            if before.claim.language in (ENGLISH, MIDDLE_ENGLISH):
                continue
            claim = claim._replace(language=before.claim.language)
        if any((claim.language, claim.form) == x.claim[1:3] for x in line if claim.form):
            continue  # a template within a template
        sentences = re.split(_END, between := re.sub(r"\([^()]*\)", "", text[before.end : now.start]))
        opening = sentences[-1] + text[now.start : now.end]
        if is_decided and len(sentences) > 1 and ("\n" in between or not _GOES_ON.match(opening)):
            return
        is_older = claim.language not in (ENGLISH, MIDDLE_ENGLISH)
        if is_older and is_decided and not now.is_calque and now.start != before.start:
            is_part = text[now.end :].lstrip().startswith("+") or (
                before.claim.language == ENGLISH and before.claim.form
            )
            has_turned |= bool(is_part or _SIDETRACK.search(between))
        if not (has_turned and claim.language != ENGLISH):
            is_beside = claim.is_beside or (
                bool(line) and len(sentences) == 1 and bool(_BESIDE.search(between))
            )
            is_guess = bool(_HEDGE.search(sentences[-1]))
            yield claim._replace(is_beside=is_beside, is_guess=is_guess)
        is_decided |= claim.language != MIDDLE_ENGLISH
        line.append(now._replace(claim=claim))


def _template_claims(text: str, plain: str, templates: Sequence[Template]) -> Iterator[_Placed]:
    start = end = 0
    for template in templates:
        name, terms = template.name.removesuffix("+").removesuffix("-lite").replace(" ", "-"), template.terms
        # Templates are listed as they close, so an outer one starts before the one that it holds.
        shown = template.expansion
        if (at := text.find(shown, end)) < 0 and (at := text.find(shown, max(0, start - len(shown)))) < 0:
            continue
        start, end = at, at + len(shown)
        if name in DESCENT and terms:
            sources = [
                f"{code.strip()}:{''.join(terms[1:2]) or ''.join(terms[2:3])}" for code in terms[0].split(",")
            ]
            claims = list(term_claims(name, sources))
        elif name in _MENTIONS:
            words = (
                terms
                if name in ("doublet", "dbt")
                else [f"{template.args.get('1')}:{template.args.get('2', '')}"]
            )
            derives = _DERIVES.search(plain[max(0, start - 50) : start]) or plain.startswith(" +", end)
            claims = [
                x if derives else x._replace(formation=Formation.ABSENT) for x in term_claims("from", words)
            ]
        elif template.args.get("1") == ENGLISH:
            codes = (template.args.get(f"lang{n}") for n in count(1))
            terms = [f"{code}:{term}" if code else term for term, code in zip(terms, codes, strict=False)]
            if name.startswith("suf") and terms[:1] == [""]:  # its base stands before it, as a plain link
                terms[0] = "".join(re.findall(r"(?:^|[Ff]rom )(\w+) $", text[max(0, start - 50) : start]))
            claims = list(term_claims(name, terms))
        else:
            continue
        yield from (_Placed(start, end, claim, name in CALQUES) for claim in claims)


def _phrase_claims(wordform: str, text: str) -> Iterator[_Placed]:
    for match in _PHRASE.finditer(text):
        base = _BARE_BASE.match(text, match.end()) if match.lastgroup == Formation.CLIPPING else None
        claim = Claim(Formation(str(match.lastgroup)), form=base[1] if base else "")
        yield _Placed(match.start(), match.start(), claim)
    if own := _OWN_SECTION.match(text):
        yield _Placed(
            0, 0, Claim(Formation.DERIVED, ENGLISH, wordform, f"{wordform}:{own[1]}" if own[1] else "")
        )


def _named_sources(text: str) -> Iterator[_Placed]:
    for match in _NAMED_SOURCE.finditer(text):
        if (code := named_language(match[1].strip())) not in ("", ENGLISH):
            yield _Placed(
                match.start(1), match.end(), Claim(Formation.TAKEN, code, match[2]), "alque" in match[0]
            )
