"""A wordnet as its readers find it, and the cut down to the scope that they share."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from wn_homonymy.core.sense import POS_NAMES, Lexicon, Pos, Sense

HYPERNYM_RELATIONS = frozenset({"hypernym", "instance_hypernym"})
# WN-LMF has verb groups under "similar".
NEIGHBOUR_RELATIONS = HYPERNYM_RELATIONS | {"similar", "also", "domain_topic"}
DERIVATION_RELATIONS = frozenset({"derivation", "pertainym", "participle"})
FOLDED_POS: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_QUOTED_OR_NOT_A_LETTER = re.compile(r'"[^"]*"|[^\w"]+|["_]')
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


class SenseRecord(Struct, gc=False):
    wordform: str
    pos: str
    entry_id: str
    pronunciations: tuple[str, ...]
    id: str
    identifier: str
    synset_id: str
    number: int
    derivations: tuple[str, ...] = ()  # sense ids


class SynsetRecord(Struct, gc=False):
    pos: str
    ili: str
    lexfile: str
    gloss: str = ""
    examples: tuple[str, ...] = ()
    relations: tuple[tuple[str, str], ...] = ()  # type and target; NEIGHBOUR_RELATIONS only


@dataclass(slots=True)
class Records:
    lexicon: Lexicon
    senses: dict[str, SenseRecord] = field(default_factory=dict)  # in the wordnet's order
    synsets: dict[str, SynsetRecord] = field(default_factory=dict)


def is_english(language: str) -> bool:
    return language.lower().partition("-")[0] in ("en", "eng")


def gloss_digest(definition: str) -> str:
    """A hash that ignores case, punctuation and quotations, on which a wordnet's formats differ."""
    text = definition.lower()
    if '"' in text or not text.isascii():
        text = _QUOTED_OR_NOT_A_LETTER.sub("", text)
    return hashlib.blake2b(text.encode().translate(None, _ASCII_NON_LETTERS), digest_size=4).hexdigest()


def words_in_scope(records: Records) -> Iterator[tuple[str, tuple[Sense, ...]]]:
    """The lower-case single words that have two or more senses."""
    by_wordform = defaultdict(list)
    for sense in records.senses.values():
        wordform = sense.wordform
        single_word = " " not in wordform and "_" not in wordform
        if single_word and wordform == wordform.lower() and sense.pos in FOLDED_POS:
            by_wordform[wordform].append(sense)
    describer = Describer(records)
    return ((form, describer.word(found)) for form, found in sorted(by_wordform.items()) if len(found) > 1)


class Describer:
    """Joins senses to what their synsets say, working out each synset once."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._id_prefix = f"{records.lexicon.id}-"
        self._members: dict[str, list[str]] = defaultdict(list)
        self._synsets: dict[str, tuple[str, tuple[str, ...], tuple[str, ...], tuple[str, ...]]] = {}
        for sense in records.senses.values():
            self._members[sense.synset_id].append(sense.wordform)

    def word(self, found: list[SenseRecord]) -> tuple[Sense, ...]:
        by_pos: dict[Pos | None, list[SenseRecord]] = {}
        for sense in found:
            by_pos.setdefault(FOLDED_POS.get(sense.pos), []).append(sense)
        present = [pos for pos in POS_NAMES if pos in by_pos]
        return tuple([self._sense(s, pos, number) for pos in present for number, s in _numbered(by_pos[pos])])

    def _sense(self, sense: SenseRecord, pos: Pos, number: int) -> Sense:
        senses, synset = self._records.senses, self._records.synsets[sense.synset_id]
        if (known := self._synsets.get(sense.synset_id)) is None:
            known = self._synsets[sense.synset_id] = gloss_digest(synset.gloss), *self._surroundings(synset)
        digest, hypernyms, topics, neighbours = known
        synonyms = [form for form in self._members[sense.synset_id] if form != sense.wordform]
        derivations = sense.derivations and sorted(
            {self._key(senses[id]) for id in sense.derivations if id in senses}
        )
        return Sense(
            sense.wordform,
            self._key(sense),
            pos,
            number,
            sense.id,
            sense.entry_id,
            sense.synset_id,
            "" if synset.ili == "in" else synset.ili,
            digest,
            synset.lexfile,
            sense.pronunciations,
            synset.gloss,
            synset.examples,
            tuple(synonyms),
            hypernyms,
            topics,
            neighbours,
            tuple(derivations),
        )

    def _surroundings(self, synset: SynsetRecord) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        hypernyms: list[str] = []
        topics: list[str] = []
        for kind, target in synset.relations:
            if kind in HYPERNYM_RELATIONS or (kind == "similar" and synset.pos == "s"):
                hypernyms += self._members[target]
            elif kind == "domain_topic":
                topics += self._members[target]
        return _distinct(hypernyms), _distinct(topics), _distinct([target for _, target in synset.relations])

    def _key(self, sense: SenseRecord) -> str:
        """The sense key: in the metadata (OMW), in the id (OEWN), or else the id stands for it."""
        if "%" in sense.identifier:
            return sense.identifier
        escaped = sense.id.removeprefix(self._id_prefix)
        lemma, _, rest = escaped.partition("__")
        if not rest:
            return sense.id
        if "-" not in escaped:  # every escape has a hyphen, and importing `wn` would slow a look-up
            return f"{lemma}%{rest.replace('.', ':')}"
        from wn.compat import sensekey

        flavor = sensekey.SENSE_ID_LEXICONS.get(self._records.lexicon.specifier, "oewn-v2")
        return sensekey.unescape(escaped, flavor)


def _numbered(senses: list[SenseRecord]) -> Iterable[tuple[int, SenseRecord]]:
    """The wordnet's own sense numbers, unless they start again in a second entry (`oewn-bass-n-2`)."""
    by_number = {sense.number: sense for sense in senses}
    return sorted(by_number.items()) if len(by_number) == len(senses) else enumerate(senses, 1)


def _distinct(items: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items) if len(items) > 1 else items)
