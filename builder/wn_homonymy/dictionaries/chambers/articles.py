"""One paragraph, taken apart into its headwords and the words that run on after them.

BOX, boks, _n._ a blow.--_v.t._ to strike: to cuff.--_ns._ BOX'ER; BOX'ING, the sport. [Ety. dub.]
'------ clause -------'  '------- clause ---------' '-- clause -'  '----- clause ----' etymology
"""

import re
from dataclasses import dataclass, field

from wn_homonymy.core.sense import POS_NAMES, Pos
from wn_homonymy.dictionaries.chambers.markup import INFLECTION, PAST_PARTICIPLE, simplify, split_etymology
from wn_homonymy.dictionaries.chambers.spelling import to_wordform

_CAPITALS = r"-?[A-ZÀ-Þ](?:[A-ZÀ-Þ'\"]|-(?!-)){0,40}+(?![a-zß-ÿ])"
_FORM = rf"{_CAPITALS}(?: {_CAPITALS}){{0,9}}+"
_FORM_AHEAD = r"(?=[A-ZÀ-Þ][A-ZÀ-Þ'-]|[AO] [A-Z]{2})"
_LABEL = r"\{[a-z]+\}"
_BREAK = re.compile(
    rf"-- ?(?=<|(?:{_LABEL} )<|[Aa]lso,? (?:<|{_FORM_AHEAD}))"
    rf"|(?<=[.:])(?P<phrases>--){_FORM_AHEAD}"
    rf"|; (?:(?=<)|{_FORM_AHEAD})"
    # The rest are misprints for the above.
    rf"|\.[ ,-]{{0,2}}(?=<[a-z]+> {_FORM_AHEAD})|\.-(?=<)|: (?=[A-Z]{{1,20}}'[A-Z]{{1,20}}, [a-z])"
)
_OPENING = re.compile(
    rf"(?P<also>[Aa]lso,? )?(?:{_LABEL} )?(?:<(?P<classes>[a-z~]+)>)?[ ,]*(?:{_LABEL} )?"
    rf"(?P<forms>{_FORM_AHEAD}{_FORM}(?:(?: {_LABEL})?(?:,? or |,? and |, )(?:{_LABEL} )?{_FORM}){{0,12}})?"
)
_FORMS = re.compile(_FORM)
_CLASSES = re.compile(r"<([a-z~]+)>")
_LABELS = re.compile(_LABEL)
_LEAD_IN = re.compile(
    r"[,.] (?=[Ss]ee |(?:the )?[Ss]ame as |[Aa]n? |\w+ (?:form|spelling))|(?<=[ ,])(?=\{)|(?==_)"
)
# A heading that has lost its part of speech: "BUR, BURR, bur, the seed-case".
_UNMARKED = re.compile(
    rf"(?P<forms>{_FORM}(?:, {_FORM}){{0,12}}), [^ ,]{{1,40}}, "
    r"(?=(?:(?P<verb>to)|the) (?![^,]{0,40}\b(?:pers|plural|verb|form|same)\b))"
)
_ENDINGS = {"al", "d", "ed", "s", "ly", "ally", "e", "ness", "ic", "ical"}  # LUNATE, -D; but BOX-BED, -CAR
_MAX_HEADING = 160  # characters before a headword's part of speech


@dataclass(frozen=True, slots=True)
class Clause:
    """What follows one part-of-speech marker: colon-separated senses, or nothing."""

    pos: tuple[Pos, ...]  # empty only for a headword that has no marker
    text: str
    is_participle: bool = False  # "_pa.p._ of BIND"


@dataclass(frozen=True, slots=True)
class Article:
    headwords: tuple[str, ...]  # the first, then its variants
    clauses: tuple[Clause, ...]
    run_ons: dict[str, list[Clause]]
    etymology: str  # as transcribed
    title: str  # the first headword, in capitals and with its accents
    aliases: tuple[str, ...]  # variants in a heading with no part of speech; only a pointer leads to them
    fragments: frozenset[str]  # run-ons that may be half a compound: *plant* in "EGG-APPLE, or PLANT"

    def has(self, wordform: str) -> bool:
        return wordform in self.headwords or wordform in self.run_ons


@dataclass(slots=True)
class _Word:
    """The forms that share some clauses."""

    forms: list[str]
    clauses: list[Clause] = field(default_factory=list)
    first_clause: dict[str, int] = field(default_factory=dict)  # of a form that shares only the later ones
    aliases: list[str] = field(default_factory=list)
    fragments: list[str] = field(default_factory=list)

    def add(self, classes: str, text: str) -> None:
        if pos := _parts_of_speech(classes):
            self.clauses.append(Clause(pos, text))


def parse_article(paragraph: str) -> Article:
    body, etymology = split_etymology(paragraph)
    (_, heading), *pieces = _pieces(simplify(body))
    head, classes = _read_heading(heading)
    words = [head]
    for opens_phrases, piece in pieces:
        classes = _read_piece(piece, "" if opens_phrases else classes, words)
    run_ons: dict[str, list[Clause]] = {}
    for word in words[1:]:
        if set(word.forms) & set(head.forms):
            head.clauses += word.clauses
        for form in word.forms:
            if form not in head.forms and word.clauses:
                run_ons.setdefault(form, []).extend(word.clauses[word.first_clause.get(form, 0) :])
    title = _FORMS.search(heading)
    return Article(
        headwords=tuple(dict.fromkeys(head.forms)),
        clauses=tuple(head.clauses),
        run_ons=run_ons,
        etymology=etymology,
        title=title[0].replace("'", "").replace('"', "") if title else "",
        aliases=tuple(head.aliases),
        fragments=frozenset(form for word in words for form in word.fragments),
    )


def _pieces(text: str) -> list[tuple[bool, str]]:
    """The text cut at each new word or part of speech, and whether a list of phrases starts there."""
    pieces, start, opens_phrases = [], 0, False
    for cut in _BREAK.finditer(text):
        pieces.append((opens_phrases, text[start : cut.start()]))
        start, opens_phrases = cut.end(), bool(cut["phrases"])
    return [*pieces, (opens_phrases, text[start:])]


def _read_heading(heading: str) -> tuple[_Word, str]:
    marker = _CLASSES.search(heading, 0, _MAX_HEADING)
    lead_in = _LEAD_IN.search(heading, 0, marker.start() if marker else _MAX_HEADING)
    end = lead_in or marker
    head = _Word(_read_forms(heading[: end.start() if end else heading.find(",")]))
    if marker:
        labels = " ".join(_LABELS.findall(heading, 0, marker.start()))
        text = labels + heading[marker.end() :]
        if marker[1] == PAST_PARTICIPLE:
            head.clauses.append(Clause(("a",), text, is_participle=True))
        head.add(marker[1], text)
    elif lead_in:
        head.clauses.append(Clause((), heading[lead_in.end() :]))
    elif unmarked := _UNMARKED.match(heading):
        head.aliases = _read_forms(unmarked["forms"])[1:]
        head.add("v" if unmarked["verb"] else "n", heading[unmarked.end() :])
    return head, marker[1] if marker else ""


def _read_piece(piece: str, classes: str, words: list[_Word]) -> str:
    """Add the piece to the last word or start a new one. Returns the word classes now in force."""
    opening = _OPENING.match(piece)
    assert opening  # every part of the pattern is optional
    is_inflection = opening["classes"] in (INFLECTION, PAST_PARTICIPLE)
    if opening["classes"] and not is_inflection:
        classes = opening["classes"]
    forms = _read_forms(opening["forms"] or "")
    text = " ".join(_LABELS.findall(opening[0])) + piece[opening.end() :]
    last = words[-1]
    if opening["also"]:
        if opening["also"].islower() and last.clauses and last.forms:
            # Within a sentence, a word that is no mere respelling names only that clause.
            other_words = (form for form in forms if form[:4] != last.forms[0][:4])
            last.first_clause |= dict.fromkeys(other_words, len(last.clauses) - 1)
        last.forms += forms[: max(0, 12 - len(last.forms))]
        _, _, further_senses = text.partition(":")
        if further_senses or opening["classes"]:
            last.add(classes, further_senses)
    elif is_inflection:
        if forms and text.startswith(", "):  # a plural or a participle with senses of its own
            words.append(_Word(forms))
            words[-1].add("a" if opening["classes"] == PAST_PARTICIPLE else classes.strip("var"), text)
    elif forms:
        words.append(_Word(forms, fragments=_fragments(forms)))
        words[-1].add(classes, text)
    else:
        last.add(classes, text)
    return classes


def _read_forms(text: str) -> list[str]:
    forms: list[str] = []
    for printed in _FORMS.findall(text):
        form = to_wordform(printed)
        if forms and form.startswith("-"):
            stem = forms[-1].rpartition("-")[0]
            form = forms[-1] + form[1:] if form[1:] in _ENDINGS else stem and stem + form
        if len(form) > 1 or (form and not forms):
            forms.append(form)
    return forms[:1] if forms and " " in forms[0] else forms  # "COME HIGH, or LOW" has no variant *low*


def _fragments(forms: list[str]) -> list[str]:
    compound, *others = forms
    return [form for form in others if "-" in compound and form.isalpha() and form[:2] != compound[:2]]


def _parts_of_speech(classes: str) -> tuple[Pos, ...]:
    return tuple(pos for pos in POS_NAMES if pos in classes)
