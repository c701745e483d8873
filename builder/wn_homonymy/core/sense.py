"""What the builder knows about a base wordnet."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Pos = Literal["n", "v", "a", "r"]
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Sense(Struct, frozen=True, gc=False):
    """One sense of a wordform in one base. Ids are the base's own, never constructed."""

    wordform: str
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
    # A release stores none of the fields below.
    gloss: str = ""
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()  # the synset's other members
    hypernyms: tuple[str, ...] = ()  # members of its hypernyms; for a satellite, of its head
    topics: tuple[str, ...] = ()  # members of its topic domains
    neighbours: tuple[str, ...] = ()  # ids of its hypernym, similar, also, verb group and topic synsets
    derivations: tuple[str, ...] = ()  # keys of its derivation, pertainym and participle senses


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
    """A wordnet, cut down to the scope: lower-case single words with two or more senses."""

    lexicon: Lexicon
    words: dict[str, tuple[Sense, ...]]  # sorted by wordform; senses by n, v, a, r, then number
    digest: str = ""  # of the senses above, so the same from a file, an archive or the `wn` database
