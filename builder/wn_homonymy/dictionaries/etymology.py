"""The bracketed etymology of a printed dictionary.

An etymology is read from left to right as claims of descent, broken by asides that list cognates.

- The first claim decides the formation: "F. x, of uncertain origin" is taken from French, while "Of
  uncertain origin; perh. fr. F. x" is unknown. Middle English decides nothing: it is looked through.
- A hedge ("Prob. from") counts as the claim itself, and its place is noted.
- "See X" is a derivation where nothing else is claimed and nothing called akin, and otherwise a comparison.
- Where nothing at all is claimed, "Cf. Icel. x" is how these dictionaries point at a likely source. That
  word (the Old English one, if there is one) is then the origin, but never an ancestor. "Akin to D. x, G. y"
  points at no one source, so the origin is Middle English if that is cited, or else the cognates' family.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.dictionaries.etymology_terms import CUES, FUNCTION_WORDS, LANGUAGE_NAMES
from wn_homonymy.languages import language

ENGLISH, MIDDLE_ENGLISH, OLD_ENGLISH = "en", "enm", "ang"
LONGEST_ETYMOLOGY = 4000  # characters; the rest is not read

_WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f?'-]){0,40}"
_FORM = re.compile(rf"(?: also| \([^()]{{0,20}}\))?(?: |(?=_))([_{{*]?)['`]?(-?\??{_WORD})")
_ENGLISH_WORD = re.compile(rf" (?:the (?:verb|noun|adjective) )?({_WORD})")
_AFTER_POINTER = re.compile(r"\.|, [vna]\.| (?!in |of |and |the |who )[a-z]")
_NO_PARENTS = FUNCTION_WORDS | {"dr", "st"}
_HEDGE = re.compile(
    r"\b(?:prob|perh|possibl|apparently|supposed|said to|acc(?:\.|ording) to|may (?:be|have))", re.I
)
_ORDINAL = re.compile(r"(\d)(?:st|n?d|rd|th) $")
_ALTERNATIVE = re.compile(r"(?:\bor|&|\bpartly)(?: (?:perh|prob|fr|possibly|directly|rather)\w*\.?){0,3} $")


@dataclass(frozen=True)
class Notation:
    """How one dictionary writes its etymologies."""

    languages: Mapping[str, str]  # abbreviation as printed -> code; names in full need no listing
    reference: str  # a pattern, without named groups, for a pointer to a headword: `{Bank}`, `BANK`
    descent: str = r"(?!)"  # a pattern for a sign that means "from", such as a dash

    @cached_property
    def codes(self) -> dict[str, str]:
        return {**LANGUAGE_NAMES, **self.languages}

    @cached_property
    def tokens(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self.codes, key=len, reverse=True)))
        initials = re.escape("".join({name[0] for name in self.codes}))  # spares most words the long list
        cues = "|".join(f"(?P<{name}>{pattern})" for name, pattern in CUES.items())
        return re.compile(
            rf"(?<!\w)(?:(?=[{initials}])(?P<language>{names})(?:(?<=\.)|(?!\w))|(?i:{cues})(?!\w))"
            rf"|(?P<reference>{self.reference})|(?P<sign>{self.descent})|(?P<plus>\+)"
            r"|(?P<pause>[;:])|(?P<opening>\()|(?P<closing>\))"
        )


@dataclass(frozen=True, slots=True)
class Mention:
    """An English word in an etymology, with whatever tells which of its entries is meant."""

    wordform: str
    ordinal: int = 0  # 2 in "See 2d Bank"
    hint: str = ""  # the text that follows: ", v. t." or " a bench"


Resolver = Callable[[Mention], Reference | None]


def read_etymology(
    text: str, notation: Notation, resolve: Resolver = lambda mention: Reference(mention.wordform)
) -> Etymology:
    """Read the text between the brackets. `resolve` may name the entry meant, or reject a mention."""
    if not text:
        return Etymology()
    reader = _Reader(" ".join(text[:LONGEST_ETYMOLOGY].split()), notation, resolve)
    return reader.read()


@dataclass
class _Reader:
    text: str
    notation: Notation
    resolve: Resolver
    mode: str = "descent"  # or "pause", "cognate", "see", "aside"
    formation: Formation = Formation.ABSENT
    is_shortened: bool = False  # a clipping, unless what was shortened turns out to be foreign
    guessed_from: int | None = None
    clause: int = 0  # where the present clause starts
    origins: list[Etymon] = field(default_factory=list)
    ancestors: list[Etymon] = field(default_factory=list)
    cognates: list[Etymon] = field(default_factory=list)
    parents: list[Reference] = field(default_factory=list)
    seen: list[Reference] = field(default_factory=list)
    compared: list[Reference] = field(default_factory=list)

    def read(self) -> Etymology:
        outer_modes = []
        for token in self.notation.tokens.finditer(self.text):
            match kind := token.lastgroup:
                case "language":
                    self._language(token)
                case "reference":
                    self._mention(token[0], token.start(), token.end())
                case "source" | "sign" | "variant" | "clipping":
                    self._source(token)
                case "plus":
                    self._compound(token)
                case "cognate" | "see" | "aside":
                    self.mode = kind
                    self._english_word(token.end())
                case "pause" if self.mode != "cognate" or not self.formation_is_known:
                    self.mode, self.clause = "pause", token.end()
                case "opening":
                    outer_modes.append(self.mode)
                case "closing" if outer_modes:
                    self.mode = outer_modes.pop()
                case "unknown" | "imitative" | "name" | "acronym":
                    self._decide(Formation(kind))
        return self._result()

    @property
    def formation_is_known(self) -> bool:
        return self.formation is not Formation.ABSENT

    def _decide(self, formation: Formation) -> None:
        if not self.formation_is_known:
            self.formation = formation

    def _language(self, token: re.Match[str]) -> None:
        code = self.notation.codes[token[0]]
        if code == ENGLISH:
            self._english_word(token.end())
            return
        etymon = Etymon(code, self._form(token.end()))
        if self.text.startswith((" origin", " word", " name"), token.end()) and self.mode != "see":
            self.mode = "descent" if not self.cognates or not self.formation_is_known else self.mode
        elif self.mode == "pause":
            self.mode = "cognate" if self.formation_is_known or self.cognates else "descent"
        if self.mode != "descent":
            if self.mode == "cognate":
                self.cognates.append(etymon)
            return
        if code != MIDDLE_ENGLISH and (not self.formation_is_known or self._is_alternative(token)):
            self._decide(Formation.TAKEN)
            self.origins.append(etymon)
        self._note_hedge(token.start())
        self.ancestors.append(etymon)

    def _note_hedge(self, end: int) -> None:
        if self.guessed_from is None and _HEDGE.search(self.text, self.clause, end):
            self.guessed_from = len(self.ancestors)

    def _is_alternative(self, token: re.Match[str]) -> bool:
        follows_origin = bool(self.origins) and self.ancestors[-1].language == self.origins[-1].language
        return follows_origin and bool(
            _ALTERNATIVE.search(self.text, max(token.start() - 40, 0), token.start())
        )

    def _source(self, token: re.Match[str]) -> None:
        # In "akin to G. x, fr. y" it is the cognate that comes from y, unless nothing is claimed yet.
        if self.mode in ("cognate", "aside") and not self._starts_clause(token.start()):
            return
        self.mode = "descent"
        self.is_shortened |= token.lastgroup == "clipping" and not self.formation_is_known
        if self.ancestors and not self.parents:
            if form := self._form(token.end()):
                self._note_hedge(token.start())
                self.ancestors.append(Etymon(self.ancestors[-1].language, form))
        elif token.lastgroup == "source" and self._is_proper_name(token.end()):
            self._decide(Formation.NAME)
        else:
            self._english_word(token.end())

    def _starts_clause(self, start: int) -> bool:
        before = self.text[max(start - 30, 0) : start]
        if re.search(r"\b(?:both|all|these)\b[^;]*$", before, re.IGNORECASE):
            return True
        return not self.formation_is_known and bool(re.search(r"(?:\bor|\bbut|[a-z]{2}\.)[ a-z.]*$", before))

    def _is_proper_name(self, start: int) -> bool:
        word = _ENGLISH_WORD.match(self.text, start)
        return bool(word and word[1].istitle() and not self._is_token(word.start(1)) and self._is_prose(word))

    def _is_prose(self, word: re.Match[str]) -> bool:
        """Whether a capitalised word is no abbreviation that the table lacks, nor a pointer left unmarked."""
        return word[1] in ("Dr", "St") or not _AFTER_POINTER.match(self.text, word.end())

    def _compound(self, token: re.Match[str]) -> None:
        if self.mode not in ("descent", "pause") or self.origins:
            return
        if not self.ancestors:
            before = re.search(
                rf"(?:^|[.,;] |\d\w\w? )({_WORD})[^+;.]{{0,30}}$", self.text[: token.start()][-80:]
            )
            if before and not self._is_token(token.start() - len(before[0].lstrip(".,; "))):
                self._mention(before[1], token.start(), token.start())
        self._english_word(token.end())

    def _is_token(self, start: int) -> bool:
        return self.notation.tokens.match(self.text, start) is not None

    def _form(self, start: int) -> str:
        """The foreign word at `start`; none if it is prose, or the digitisers left a "?" for a letter."""
        form = _FORM.match(self.text, start)
        if not form or "?" in form[2]:
            return ""
        is_prose = not form[1] and (form[2] in FUNCTION_WORDS or self._is_token(form.start(2)))
        return "" if is_prose else form[2]

    def _english_word(self, start: int) -> None:
        """Take a word that the dictionary has not marked as a pointer."""
        word = _ENGLISH_WORD.match(self.text, start)
        if word and word[1].lower() not in _NO_PARENTS and not self._is_token(word.start(1)):
            self._mention(word[1], word.start(1), word.end())

    def _mention(self, printed: str, start: int, end: int) -> None:
        wordform = printed.strip("{}_ .,").lower()
        # Italics straight after a language are that language's form.
        if printed.startswith("_") and (self.ancestors or self.cognates) and self.mode != "see":
            before = self.text[:start]
            if not before.lower().endswith(("cf. ", "eng. ", "conn. with ", "doublet of ")):
                return
        if not wordform or "-" in (wordform[0], wordform[-1]) or self.mode == "aside":
            return
        ordinal = _ORDINAL.search(self.text, max(start - 5, 0), start)
        reference = self.resolve(
            Mention(wordform, int(ordinal[1]) if ordinal else 0, self.text[end : end + 60])
        )
        if reference is None:
            return
        if self.mode == "see":
            self.seen.append(reference)
        elif self.mode == "cognate" or self.origins or self.formation in (Formation.UNKNOWN, Formation.NAME):
            self.compared.append(reference)
        else:
            self._decide(Formation.DERIVED)
            self._note_hedge(start)
            self.parents.append(reference)

    def _result(self) -> Etymology:
        has_kin = bool(self.cognates) and "akin" in self.text.lower()
        if self.seen and not self.formation_is_known and not has_kin:
            self._decide(Formation.DERIVED)
            self.parents += self.seen
        if self.is_shortened and self.formation in (Formation.ABSENT, Formation.DERIVED):
            self.formation = Formation.CLIPPING
        if not self.formation_is_known and (self.cognates or self.ancestors):
            self._decide(Formation.TAKEN)
            self.origins.append(self._likely_origin(has_kin))
        parents = _distinct(self.parents)
        return Etymology(
            self.formation,
            tuple(dict.fromkeys(self.origins)),
            tuple(dict.fromkeys(self.ancestors)),
            parents,
            tuple(other for other in _distinct(self.seen + self.compared) if other not in parents),
            guessed_from=self.guessed_from,
        )

    def _likely_origin(self, has_kin: bool) -> Etymon:
        native = [etymon for etymon in self.cognates if etymon.language == OLD_ENGLISH]
        foreign = [etymon for etymon in self.cognates if etymon.language != MIDDLE_ENGLISH]
        if native or (foreign and not has_kin):
            return (native or foreign)[0]
        if self.ancestors or not foreign:
            return (self.ancestors or self.cognates)[0]
        paths = [known.path for etymon in foreign[:2] if (known := language(etymon.language))]
        shared = [family for family in paths[0] if family in paths[-1]] if paths else []
        return Etymon(shared[-1], "") if 1 < len(shared) < len(paths[0]) else foreign[0]


def _distinct(references: list[Reference]) -> tuple[Reference, ...]:
    """Without repeats, nor a bare wordform that another reference makes precise."""
    precise = {reference.wordform for reference in references if reference.entry}
    return tuple(dict.fromkeys(r for r in references if r.entry or r.wordform not in precise))
