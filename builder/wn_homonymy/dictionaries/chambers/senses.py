"""The senses in a clause, and a stand-in for the run-on that has none."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wn_homonymy.core.entry import MARGINAL_LABELS
from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.chambers.articles import Clause
from wn_homonymy.dictionaries.chambers.spelling import to_wordform

VARIANT = "variant"  # the label of a sense that is taken from another word

_LABEL = re.compile(r"\{([a-z]+)\}")
_MARKUP = re.compile(r"\{[a-z]+\}|<[a-z~]+>|#\d|[_\[\]]|,? &c\b\.?")
_CAPITALS = re.compile(r"[A-ZÀ-Þ][A-ZÀ-Þ'-]+")
_SENSE_BREAK = re.compile(r":'?|; (?=(?:to|an?|the) )")
_OTHER_SPELLINGS = re.compile(r"--(?:also| ?\{[a-z]+\} [A-Z]{2})")
_POINTER = re.compile(
    r"(?:(?i:see (?P<under>under )?|(?:the )?same as |of |=)"
    # In "a form of knot" the last word is no pointer: one is in capitals or italics.
    r"|(?P<kind>(?:[\w.]{1,20} ){0,3})(?i:form|spelling|variant)s? of (?=_|[A-ZÀ-Þ]{2}))"
    r"_?(?P<target>[^\W\d_](?:[^\W\d_]|['-]){1,40}+)_?(?: #(?P<number>\d))?(?:$|[.,;]| and #)"
)
_KINDS = {"obs": "obsolete", "old": "obsolete", "spens": "obsolete", "arch": "archaic"} | dict.fromkeys(
    ["scot", "prov", "dial"], "dialect"
)

# The ending of an undefined run-on, its part of speech, that of its base, and how their senses relate.
# The first that fits is taken.
_DERIVATIONS: list[tuple[tuple[str, ...], Pos, Pos, str]] = [
    (("ness", "ity", "cy", "ce", "ty"), "n", "a", "the state of being {}"),
    (("er", "or", "ist", "ess", "ant"), "n", "v", "one who or that which serves {}"),
    (("ing", "ion", "ment", "al", "age", "ure"), "n", "v", "the act or result of: {}"),
    (("able", "ible"), "a", "v", "that one is able {}"),
    (("ed", "ing", "ive", "ory"), "a", "v", "{}"),
    (("less",), "a", "n", "without {}"),
    (("",), "a", "n", "pertaining to {}"),
    (("",), "r", "a", "in a way that is {}"),
]
_BORROWED_SENSES = 3


@dataclass(frozen=True, slots=True)
class Sense:
    pos: Pos
    text: str
    labels: frozenset[str]


@dataclass(frozen=True, slots=True)
class Pointer:
    """A sense that only says "same as X" or "see X"."""

    target: str
    number: int  # which of the target's paragraphs; 0 where the text does not say
    pos: tuple[Pos, ...]  # empty for all of the target's
    labels: frozenset[str]
    is_participle: bool

    def borrow(self, senses: Iterable["Sense | Pointer"]) -> list[Sense]:
        """What the target's senses come to here. A verb's become those of its participle, an adjective."""
        fitting = ("v",) if self.is_participle else self.pos
        labels = self.labels if self.is_participle else self.labels | {VARIANT}
        return [
            Sense("a" if self.is_participle else sense.pos, sense.text, sense.labels | labels)
            for sense in senses
            if isinstance(sense, Sense) and (sense.pos in fitting or not fitting)
        ]


@lru_cache(1024)  # a head is read again for each of its undefined run-ons
def read_senses(clause: Clause) -> tuple[Sense | Pointer, ...]:
    senses: list[Sense | Pointer] = []
    parts = _SENSE_BREAK.split(clause.text)
    # A label before the first sense covers the clause; a later one covers its own sense.
    leading = frozenset(_LABEL.findall(parts[0].partition(",")[0])) & MARGINAL_LABELS
    for part in parts:
        marked = _OTHER_SPELLINGS.split(part, 1)[0]
        labels = frozenset(_LABEL.findall(marked.partition("--")[0])) or leading
        bare = _LABEL.sub("", marked).strip(" ,.;")
        # "of X" points to a verb only after a participle; elsewhere it is an adjective's sense.
        if bare.lower().startswith("of ") == clause.is_participle and (pointer := _POINTER.match(bare)):
            kind = pointer["kind"] or ""
            labels |= {label for short, label in _KINDS.items() if short in kind.lower()}
            if not pointer["under"]:
                target = to_wordform(pointer["target"])
                senses.append(
                    Pointer(target, int(pointer["number"] or 0), clause.pos, labels, clause.is_participle)
                )
        elif text := _plain(marked):
            senses += [Sense(pos, text, labels) for pos in clause.pos or _unmarked_pos(text)]
    return tuple(senses)


def derive_sense(wordform: str, clause: Clause, pos: Pos, base: Sequence[Sense]) -> Sense:
    """A definition that Chambers leaves the reader to make from the base word and the ending."""
    rules = ((of, text) for endings, to, of, text in _DERIVATIONS if to == pos and wordform.endswith(endings))
    base_pos, template = next(rules, (pos, "{}"))
    fitting = [sense for sense in base if sense.pos == base_pos]
    chosen = (fitting or base)[:_BORROWED_SENSES]
    labels = frozenset(_LABEL.findall(clause.text)) or _shared_labels(chosen)
    return Sense(pos, (template if fitting else "{}").format("; ".join(s.text for s in chosen)), labels)


def _unmarked_pos(text: str) -> tuple[Pos, ...]:
    """A few headwords have lost their part of speech, but "a small violin" can only be a noun."""
    return ("n",) if text.startswith(("a ", "an ")) and " of " not in text else ()


def _shared_labels(senses: Iterable[Sense]) -> frozenset[str]:
    return frozenset.intersection(*(sense.labels for sense in senses))


def _plain(marked: str) -> str:
    text = _MARKUP.sub("", marked).replace("--", ", ")
    text = _CAPITALS.sub(lambda word: word[0].lower().replace("'", ""), text)
    return " ".join(text.split()).strip(" ,.;=-")
