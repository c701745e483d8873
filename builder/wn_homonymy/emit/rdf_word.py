"""What the RDF says about one wordform: its forms, lemmas, entries and senses, and what they point to."""

from collections.abc import Iterable, Iterator

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.lemma import Lemma, PlacedSense
from wn_homonymy.core.sense import POS_NAMES, Sense
from wn_homonymy.emit.iris import ILI, Iris, escape
from wn_homonymy.emit.links import DOUBLET, HOMOPHONE, PARENT, RESPELLING, Links
from wn_homonymy.emit.rdf_descent import ROOTS, etymology_parts, etymon_roots, origin_turtle
from wn_homonymy.emit.turtle import about, literal
from wn_homonymy.release.projection import Word

RELATIONS = {DOUBLET: "wnh:doublet", RESPELLING: "wnh:respelling", HOMOPHONE: "lexinfo:homophone"}
_AGENTS = {"model": "prov:SoftwareAgent", "human": "prov:Person"}


def own_turtle(word: Word, iris: Iris, links: Links) -> str:
    """The triples that no other wordform shares. None of them depends on the release's version."""
    if not word.lemmas:
        return ""
    written = f"{literal(word.wordform)}@en"
    pieces = [about(iris.form(word.wordform), "a ontolex:Form", f"ontolex:writtenRep {written}")]
    for lemma in word.lemmas:
        pieces += _lemma(lemma, word, f"rdfs:label {written}", iris, links)
    return "".join(pieces)


def lemma_parts(lemma: Lemma) -> list[str]:
    """The name of each `Iris.lemma_part` that a lemma has."""
    return ["form"] * _has_own_form(lemma) + etymology_parts(lemma)


def _has_own_form(lemma: Lemma) -> bool:
    return bool(lemma.pronunciations) or lemma.spellings not in ((), (lemma.wordform,))


def _lemma(lemma: Lemma, word: Word, label: str, iris: Iris, links: Links) -> Iterator[str]:
    node, entries = iris.lemma(lemma.wordform, lemma.id), _entries(lemma, iris)
    origin, etymology = origin_turtle(lemma, node, iris)
    dictionaries = {entry.partition(":")[0]: None for entry in lemma.entries}
    yield about(iris.lemma_list, f"lexicog:entry <{node}>")
    yield about(
        node,
        "a lexicog:Entry",
        label,
        f"dct:identifier {literal(lemma.id)}",
        lemma.guideword and f"wnh:guideword {literal(lemma.guideword)}@en",
        f'wnh:variant "{iris.variant}"',
        f'wnh:status "{lemma.status}"',
        f"wnh:count {lemma.count}" if lemma.count else None,
        *origin,
        *[f"wnh:dictionaryEntry {literal(entry)}" for entry in dict.fromkeys(lemma.entries)],
        *[f"prov:wasDerivedFrom <{iris.dictionary(name)}>" for name in dictionaries],
        lemma.labeller_kind and f"wnh:labellerKind {literal(lemma.labeller_kind)}",
        lemma.labeller_kind and f"prov:wasAttributedTo <{_labeller(lemma, iris)}>",
        lemma.certainty and f"wnh:certainty {literal(lemma.certainty)}",
        lemma.reason and f"rdfs:comment {literal(lemma.reason)}",
        *[f"lexicog:describes <{entry}>" for entry in entries.values()],
    )
    yield etymology
    if own_form := _has_own_form(lemma):
        yield about(
            f"{node}.form",
            "a ontolex:Form",
            *[
                f"ontolex:writtenRep {literal(x)}@en"
                for x in dict.fromkeys(lemma.spellings or (lemma.wordform,))
            ],
            *[f"ontolex:phoneticRep {literal(x)}@en-fonipa" for x in dict.fromkeys(lemma.pronunciations)],
        )
    of_the_head = _relations(lemma, iris, links)
    homographs = _homographs(lemma, word, iris, links) if lemma.homonyms else ()
    for pos, entry in entries.items():
        senses = [(iris.sense(sense), sense) for sense in lemma.senses if sense.pos == pos]
        yield about(iris.lime_lexicon, f"lime:entry <{entry}>")
        yield about(
            entry,
            "a ontolex:LexicalEntry",
            label,
            'lime:language "en"^^xsd:language',
            f"lexinfo:partOfSpeech lexinfo:{POS_NAMES[pos]}",  # type: ignore[index]
            f"ontolex:canonicalForm <{iris.form(lemma.wordform)}>",
            f"ontolex:lexicalForm <{node}.form>" if own_form else None,
            *homographs,
            *(of_the_head if pos == lemma.senses[0].pos else ()),
            *[f"ontolex:sense <{iri}>" for iri, _ in senses],
        )
        yield from [_sense(iri, sense, entry, iris) for iri, sense in senses]


def _entries(lemma: Lemma, iris: Iris) -> dict[str, str]:
    parts = {sense.pos: None for sense in lemma.senses}
    return {pos: iris.entry(lemma.wordform, lemma.id, pos) for pos in parts}


def _head(lemma: Lemma, iris: Iris) -> str:
    return iris.entry(lemma.wordform, lemma.id, lemma.senses[0].pos)


def _relations(lemma: Lemma, iris: Iris, links: Links) -> list[str]:
    to_lemmas = [
        f"{ROOTS[lemma.is_guess] if kind == PARENT else RELATIONS[kind]} <{_head(other, iris)}>"
        for kind, other in links.of(lemma)
    ]
    return to_lemmas + etymon_roots(lemma, iris)


def _homographs(lemma: Lemma, word: Word, iris: Iris, links: Links) -> Iterable[str]:
    said = []
    for other in word.homonyms(lemma):
        entries = _entries(other, iris).values()
        said += [f"lexinfo:homograph <{entry}>" for entry in entries]
        if meeting := links.meeting(lemma, other):
            said += ["a ety:Cognate", *(f"ety:cognate <{entry}>" for entry in entries)]
            if not isinstance(meeting, Lemma):
                said.append(f"wnh:meetsAt <{iris.etymon(meeting)}>")
            elif stated := links.stated(meeting.id):
                said.append(f"wnh:meetsAt <{_head(stated, iris)}>")
    return dict.fromkeys(said)


def _sense(node: str, sense: PlacedSense, entry: str, iris: Iris) -> str:
    synset = iris.synset(sense.synset_id)
    return about(
        node,
        "a ontolex:LexicalSense",
        f"ontolex:isSenseOf <{entry}>",
        f"ontolex:reference <{synset}>",
        f"ontolex:isLexicalizedSenseOf <{synset}>",
        f"wnh:senseKey {literal(sense.key)}",
        f"wnh:baseSenseId {literal(sense.id)}",
        sense.basis and f'wnh:basis "{sense.basis}"',
        None if sense.confidence is None else f"wn:confidenceScore {sense.confidence:.3f}",
    )


def retired_turtle(events: Iterable[IdEvent], iris: Iris) -> Iterator[str]:
    for event in events:
        yield about(
            iris.lemma(event.wordform, event.lemma),
            "a wnh:RetiredLemma",
            f"rdfs:label {literal(event.wordform)}@en",
            f"dct:identifier {literal(event.lemma)}",
            f'wnh:variant "{iris.variant}"',
            "owl:deprecated true",
            event.successor and f"dct:isReplacedBy <{iris.lemma(event.wordform, event.successor)}>",
        )


def synset_turtle(senses: Iterable[Sense], iris: Iris) -> Iterator[str]:
    for sense in senses:
        ili = sense.ili and f"wn:ili <{ILI}{escape(sense.ili)}>"
        yield about(iris.synset(sense.synset_id), "a ontolex:LexicalConcept", ili)


def labeller_turtle(lemmas: Iterable[Lemma], iris: Iris) -> Iterator[str]:
    for node, lemma in {_labeller(lemma, iris): lemma for lemma in lemmas if lemma.labeller_kind}.items():
        kind, name = _AGENTS.get(lemma.labeller_kind, "prov:Agent"), lemma.labeller or lemma.labeller_kind
        yield about(node, f"a {kind}", f"rdfs:label {literal(name)}")


def _labeller(lemma: Lemma, iris: Iris) -> str:
    return iris.labeller(lemma.labeller_kind, lemma.labeller)
