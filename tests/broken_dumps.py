"""A small dump, a way to break each rule in it, and what plain pySHACL then finds."""

import random

import pyoxigraph
import pyshacl
from random_layer import manifest_for
from rdflib import RDF, SH, Graph

from wn_homonymy.core.lemma import Basis, Etymon, Lemma, PlacedSense, Status
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.rdf import layer_pieces
from wn_homonymy.emit.triples import as_pieces, write_turtle
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.gate import rdf as gate
from wn_homonymy.gate.rdf import finding
from wn_homonymy.release.projection import Projection, Word

HOME = "https://example.org/"
LEXICON = Lexicon("toy", "1", "Toy", "CC0")
SHAPES = Graph().parse(gate.SHAPES_FILE)
NAMES = PREFIXES | {
    "d": f"{HOME}dataset/#",
    "french": f"{HOME}etymon/fr-x/#",
    "synset": f"{HOME}synsets/#toy-1-",
    **{form: f"{HOME}word/{form}/#" for form in ("bank", "bat")},
    **{f"{form}E": f"{HOME}word/{form}/#toy-1-curated-entry-{form}-" for form in ("bank", "bat")},
    **{f"{form}S": f"{HOME}word/{form}/#toy-1-curated-sense-" for form in ("bank", "bat")},
    **{f"{form}L": f"{HOME}word/{form}/#curated-lemma-{form}-" for form in ("bank", "bat")},
}
DESCENT = Etymon("French", "x", "fr:x"), Etymon("Latin", "y", "la:y", is_guess=True)
TAKEN = {
    "origin": "French",
    "origin_code": "fr",
    "etymon": "x",
    "descent": DESCENT,
    "entries": ("toy:bank:1",),
}


def check_rdf(path):
    return gate.check_rdf(path)[0]


def word(form, *lemmas, **facts):
    def member(name):
        ids = form + name, "", form + name, "i1", ""
        return PlacedSense(
            form, f"{form}%{name}", name[0], int(name[1]), *ids, confidence=0.5, basis=Basis.ALIGNED
        )

    members = {f"{form}-{n}": tuple(map(member, names.split())) for n, names in enumerate(lemmas, 1)}
    found = (
        Lemma(id, form, "curated", senses=senses, homonyms=tuple(members.keys() - {id}), **facts)
        for id, senses in members.items()
    )
    return Word(form, tuple(found))


def dump(*words):
    words = words or (
        word("bank", "n1 v1", "n2", **TAKEN),
        word(
            "bat", "n1 n2", status=Status.REVIEWED, labeller_kind="model", labeller="m", parents=("bank-1",)
        ),
    )
    projection = Projection(LEXICON, "curated", "1", (), words)
    return list(parsed(layer_pieces(projection, manifest_for(Base(LEXICON, {})), HOME)))


def broken(update, path):
    store = pyoxigraph.Store()
    store.extend(pyoxigraph.Quad(*triple) for triple in dump())
    store.update(update, prefixes=NAMES)
    triples = sorted((quad.triple for quad in store), key=str)
    random.Random(update).shuffle(triples)
    write_turtle(as_pieces(triples), path)
    return path


def plain_pyshacl(path):
    _, report, _ = pyshacl.validate(Graph().parse(path), shacl_graph=SHAPES)
    found = set()
    for result in report.subjects(RDF.type, SH.ValidationResult):
        place = SH.value if report.value(result, SH.sourceConstraint) else SH.focusNode
        message = str(report.value(result, SH.resultMessage))
        found.add(finding(path.name, report.value(result, place).n3(), message))
    return found


def of_shapes(report):
    return {found for found in report.findings if found.code != "RDF027"}


def swap(subject, predicate, value):
    return f"DELETE WHERE {{ {subject} {predicate} ?o }}; INSERT DATA {{ {subject} {predicate} {value} }}"


def drop(pattern):
    return f"DELETE WHERE {{ {pattern} }}"


def add(triples):
    return f"INSERT DATA {{ {triples} }}"


FAULTS = [
    ("RDF003", drop("batS:n1 a ?o")),
    ("RDF003", add("[] a ontolex:LexicalSense; ontolex:isSenseOf batE:1-n")),
    ("RDF004", add("bankS:n1 ontolex:isSenseOf batE:1-n . batE:1-n ontolex:sense bankS:n1")),
    ("RDF004", add("<urn:entry> ontolex:sense bankS:n1")),
    ("RDF005", swap("batS:n1", "wnh:baseSenseId", '"bankn1"')),
    ("RDF006", drop("batS:n1 wnh:senseKey ?o")),
    ("RDF007", drop("synset:batn1 a ?o") + ";" + swap("synset:bankn1", "wn:ili", "ili:in")),
    (
        "RDF008",
        swap("batS:n1", "wn:confidenceScore", "1.5") + ";" + swap("batS:n2", "wn:confidenceScore", '"x"'),
    ),
    ("RDF009", drop("batS:n1 wn:confidenceScore ?o")),
    ("RDF009", swap("batS:n1", "wnh:basis", '"no entry found"')),
    ("RDF010", add("bankL:2 lexicog:describes bankE:1-n")),
    ("RDF011", drop("?lexicon a lime:Lexicon")),
    ("RDF012", swap("bat:form", "ontolex:writtenRep", '"bank"@en')),
    ("RDF013", drop("batL:1 ?p ?o") + ";" + add("bankL:1 lexicog:describes batE:1-n")),
    ("RDF014", drop("bankE:1-n lexinfo:homograph ?o")),
    ("RDF015", add("bankE:1-n lexinfo:homograph bankE:1-v . bankE:1-v lexinfo:homograph bankE:1-n")),
    ("RDF015", add("bankE:1-n lexinfo:homograph batE:1-n . batE:1-n lexinfo:homograph bankE:1-n")),
    ("RDF016", drop("bankE:1-v lexinfo:homograph ?o . ?o lexinfo:homograph bankE:1-v")),
    ("RDF017", drop("?list lexicog:entry batL:1")),
    ("RDF018", drop("batL:1 wnh:labellerKind ?o") + ";" + drop("d:dictionary-toy a ?o")),
    ("RDF019", drop("?etymon a ety:Etymon; rdfs:label ?o") + ";" + add("batL:1 wnh:origin bank:form")),
    ("RDF020", add("batL:1 a wnh:RetiredLemma")),
    ("RDF021", drop("?s dct:license ?o")),
    ("RDF021", add("<urn:Kind> rdfs:subClassOf lime:Lexicon . bat:other a <urn:Kind>")),
    ("RDF022", add("batS:n1 owl:sameAs <https://example.org/their/sense>")),
    ("RDF009", drop("batS:n1 wnh:basis ?o; wn:confidenceScore ?score")),
    ("RDF009", swap("batS:n1", "wnh:basis", '"rule"')),
    ("RDF023", swap("batL:1", "wnh:variant", '"raw"') + ";" + drop("batS:n1 wnh:basis ?o")),
    ("RDF023", swap("batL:1", "wnh:variant", '"consensus"') + ";" + drop("?s wn:confidenceScore ?o")),
    ("RDF023", swap("batL:1", "wnh:variant", '"odd"^^xsd:decimal')),
    ("RDF024", drop("bankL:1.step-2 ety:etyTarget ?o")),
    ("RDF024", swap("bankL:1.step-1", "ety:etySource", "batE:1-n")),
    ("RDF024", swap("bankL:1.step-2", "ety:etySource", "french:x")),
    ("RDF025", swap("french:x", "rdfs:label", '"prize (lever)"')),
    ("RDF025", add("french:x dct:language <urn:other>")),
    ("RDF026", drop("bankE:1-n ety:cognate ?o")),
    ("RDF026", add("batE:1-n a ety:Cognate; ety:cognate bankE:1-n . bankE:1-n ety:cognate batE:1-n")),
]
LINK_FAULTS = {
    add("bankE:1-n wnh:guessedRoot batE:1-n"): "comes from itself: bank-1 < bat-1 < bank-1",
    add("batE:1-n lexinfo:etymologicalRoot batE:9-n"): "which is no lemma here",
    add("batE:1-n wnh:doublet french:x"): "which is no lemma here",
    add("batE:1-n wnh:respelling batE:1-n"): "which is itself",
    add("batE:1-n lexinfo:homophone bankE:2-n"): "no such link back",
}
