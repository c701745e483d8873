"""A wordnet as its readers find it, and the step from there to its senses."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

from msgspec import Struct

from wn_homonymy.core.sense import POS_NAMES, Lexicon, Pos, Sense, fold

HYPERNYM_RELATIONS = frozenset({"hypernym", "instance_hypernym"})
# WN-LMF has verb groups under "similar".
NEIGHBOUR_RELATIONS = HYPERNYM_RELATIONS | {"similar", "also", "domain_topic"}
DERIVATION_RELATIONS = frozenset({"derivation", "pertainym", "participle"})
FOLDED_POS: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_QUOTED_OR_NOT_A_LETTER = re.compile(r'"[^"]*"|[^\w"]+|["_]')
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


class SenseRecord(Struct, gc=False):
    spelling: str
    pos: str
    entry_id: str
    pronunciations: tuple[str, ...]
    id: str
    identifier: str
    synset_id: str
    number: int
    derivations: tuple[str, ...] = ()  # sense ids
    count: int = 0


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
    forms: list[tuple[str, str]] = field(default_factory=list)  # an entry's other form, and its lemma


def is_english(language: str) -> bool:
    return language.lower().partition("-")[0] in ("en", "eng")


def gloss_digest(definition: str) -> str:
    """A hash that ignores case, punctuation and quotations, on which a wordnet's formats differ."""
    text = definition.lower()
    if '"' in text or not text.isascii():
        text = _QUOTED_OR_NOT_A_LETTER.sub("", text)
    letters = text.encode().translate(None, _ASCII_NON_LETTERS)
    return hashlib.blake2b(letters, digest_size=4).hexdigest() if letters else ""


def words(records: Records) -> dict[str, tuple[Sense, ...]]:
    by_wordform = defaultdict(list)
    for sense in records.senses.values():
        if sense.pos in FOLDED_POS:
            by_wordform[fold(sense.spelling)].append(sense)
    describer = _Describer(records)
    return {form: describer.word(form, by_wordform[form]) for form in sorted(by_wordform)}


def irregular_forms(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """The wordforms of each other form, from pairs of the two."""
    forms: dict[str, tuple[str, ...]] = {}
    for form, wordform in sorted({(fold(form), fold(lemma)) for form, lemma in pairs}):
        if form != wordform:
            forms[form] = (*forms.get(form, ()), wordform)
    return forms


class _Describer:
    """Joins senses to what their synsets say, working out each synset once."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._id_prefix = f"{records.lexicon.id}-"
        self._members: dict[str, list[SenseRecord]] = defaultdict(list)
        self._synsets: dict[str, tuple[str, bool, tuple[str, ...], tuple[str, ...], tuple[str, ...]]] = {}
        for sense in records.senses.values():
            self._members[sense.synset_id].append(sense)

    def word(self, wordform: str, found: list[SenseRecord]) -> tuple[Sense, ...]:
        if len(found) == 1:
            return (self._sense(wordform, found[0], found[0].number),)
        by_pos = ([sense for sense in found if FOLDED_POS[sense.pos] == pos] for pos in POS_NAMES)
        return tuple(
            [self._sense(wordform, s, number) for same in by_pos if same for number, s in _numbered(same)]
        )

    def _sense(self, wordform: str, sense: SenseRecord, number: int) -> Sense:
        senses, synset = self._records.senses, self._records.synsets[sense.synset_id]
        if (known := self._synsets.get(sense.synset_id)) is None:
            is_instance = any(kind == "instance_hypernym" for kind, _ in synset.relations)
            known = gloss_digest(synset.gloss), is_instance, *self._surroundings(synset)
            self._synsets[sense.synset_id] = known
        digest, is_instance, hypernyms, context, neighbours = known
        key, spelling = self._key(sense), sense.spelling.replace("_", " ")
        derivations = sense.derivations and sorted(
            {self._key(senses[id]) for id in sense.derivations if id in senses}
        )
        return Sense(
            wordform,
            key,
            FOLDED_POS[sense.pos],
            number,
            sense.id,
            sense.entry_id,
            sense.synset_id,
            "" if synset.ili == "in" else synset.ili,
            digest or gloss_digest(f"no gloss {key} {synset.ili}"),  # or all such senses would be alike
            synset.lexfile,
            sense.pronunciations,
            "" if spelling == wordform else spelling,
            sense.count,
            is_instance,
            tuple([x.spelling for x in self._members[sense.synset_id] if x.spelling != sense.spelling]),
            hypernyms,
            synset.gloss,
            synset.examples,
            context,
            neighbours,
            tuple(derivations),
        )

    def _surroundings(self, synset: SynsetRecord) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        hypernyms: list[SenseRecord] = []
        topics: list[SenseRecord] = []
        for kind, target in synset.relations:
            if kind in HYPERNYM_RELATIONS or (kind == "similar" and synset.pos == "s"):
                hypernyms += self._members[target]
            elif kind == "domain_topic":
                topics += self._members[target]
        best_known = sorted(hypernyms, key=lambda x: (-x.count, " " in x.spelling, x.number, len(x.spelling)))
        context = _spellings(hypernyms)[:2] + _spellings(topics)[:1]
        return _spellings(best_known), context, _distinct([target for _, target in synset.relations])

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


def _numbered(senses: list[SenseRecord]) -> list[tuple[int, SenseRecord]]:
    """The wordnet's own sense numbers, unless they start again in a second entry (`oewn-bass-n-2`)."""
    synsets: dict[int, str] = {}
    numbered = []
    for sense in sorted(senses, key=lambda sense: sense.spelling != sense.spelling.lower()):
        is_free = synsets.get(sense.number, sense.synset_id) == sense.synset_id
        number = sense.number if is_free else max(synsets) + 1
        synsets[number] = sense.synset_id
        numbered.append((number, sense))
    return sorted(numbered, key=itemgetter(0))


def _spellings(senses: list[SenseRecord]) -> tuple[str, ...]:
    return _distinct([sense.spelling for sense in senses])


def _distinct(items: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items) if len(items) > 1 else items)
