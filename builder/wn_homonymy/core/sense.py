"""What the builder knows about a base wordnet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from msgspec import Struct

Pos = Literal["n", "v", "a", "r"]
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Sense(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """One sense of a wordform in one base. Ids are the base's own, never constructed."""

    wordform: str  # as `fold` gives it
    key: str
    pos: Pos  # satellites count as "a"
    number: int  # WordNet's own, as in `bank#n#2`; it counts capitalised senses too, so there are gaps
    id: str
    entry_id: str
    synset_id: str
    ili: str  # empty where the base has none, or only the placeholder "in"
    gloss_digest: str  # recognises the meaning in a base without ILIs
    lexfile: str = ""
    pronunciations: tuple[str, ...] = ()
    capitalised: str = ""  # how it is written, if not as its wordform
    count: int = 0  # tagged occurrences
    is_instance: bool = False  # one person, place or thing
    synonyms: tuple[str, ...] = ()  # the synset's other members
    hypernyms: tuple[str, ...] = ()  # members of its hypernyms or head, the best known first
    # A release stores none of the fields below, and only the first of the hypernyms.
    gloss: str = ""
    examples: tuple[str, ...] = ()
    context: tuple[str, ...] = ()  # two of its hypernyms and a topic, in the wordnet's order
    neighbours: tuple[str, ...] = ()  # ids of its hypernym, similar, also, verb group and topic synsets
    derivations: tuple[str, ...] = ()  # keys of its derivation, pertainym and participle senses

    @property
    def spelling(self) -> str:
        return self.capitalised or self.wordform


def fold(spelling: str) -> str:
    """The wordform of a spelling, or of the part of a sense key or lemma id that names it."""
    return spelling.lower().replace("_", " ")


def in_papers_scope(senses: Sequence[Sense]) -> Sequence[Sense]:
    """Of a wordform's senses, those of a lower-case single word that has two or more."""
    if len(senses) < 2 or " " in senses[0].wordform:
        return ()
    found = tuple([sense for sense in senses if not sense.capitalised])
    return found if len(found) > 1 else ()


def is_stated(senses: Sequence[Sense]) -> bool:
    """Of a name or a phrase with one sense there is nothing to state, so it has no LMF, RDF or page."""
    return len(senses) > 1 or not (senses[0].capitalised or " " in senses[0].wordform)


@dataclass(frozen=True, slots=True)
class Lexicon:
    """A base's identity."""

    id: str
    version: str
    label: str
    license: str
    url: str = ""

    @property
    def specifier(self) -> str:
        return f"{self.id}:{self.version}"

    @property
    def slug(self) -> str:
        """The specifier as a part of a file name, an XML id or an IRI: `oewn-2025-plus`."""
        spelt_out = f"{self.id}-{self.version}".replace("+", "-plus")
        return "".join(c if c.isascii() and (c.isalnum() or c in "-.") else "_" for c in spelt_out)


@dataclass(frozen=True, slots=True)
class Base:
    """A wordnet's senses."""

    lexicon: Lexicon
    words: Mapping[str, tuple[Sense, ...]]  # sorted by wordform; senses by n, v, a, r, then number
    digest: str = ""  # of the senses above, so the same from a file, an archive or the `wn` database
    forms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # irregular: "mice" has ("mouse",)

    def papers_scope(self) -> "Base":
        found = ((wordform, tuple(in_papers_scope(senses))) for wordform, senses in self.words.items())
        return replace(self, words={wordform: senses for wordform, senses in found if senses})
