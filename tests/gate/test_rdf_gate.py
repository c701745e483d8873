"""Each rule trips on a broken dump, with the findings of plain pySHACL on the whole graph."""

import gzip
import json
import random
import re
import socket
import subprocess
import sys

import pyoxigraph
import pyshacl
import pytest
from random_layer import manifest_for
from rdflib import RDF, SH, Graph

from wn_homonymy.core.lemma import Basis, Etymon, Lemma, PlacedSense, Status
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.rdf import layer_pieces
from wn_homonymy.emit.triples import as_pieces, write_turtle
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.gate import ntriples, shacl
from wn_homonymy.gate import rdf as gate
from wn_homonymy.gate.rdf import RULES, finding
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


@pytest.fixture
def sound(tmp_path):
    write_turtle(as_pieces(dump()), path := tmp_path / "dump.ttl")
    return path


@pytest.fixture
def validated(monkeypatch, tmp_path):
    """A new cache, and the triples of each run of pySHACL."""
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    jobs, run = [], shacl.run_job
    monkeypatch.setattr(shacl, "run_job", lambda *job: jobs.append(job[1]) or run(*job))
    return jobs


def test_the_rules_the_shapes_and_the_faults_have_the_same_codes():
    in_shapes = {str(message).split()[0] for message in SHAPES.objects(None, SH.message)}
    assert in_shapes == {"RDF002", *(code for code, _ in FAULTS)} == RULES.keys() - {"RDF001", "RDF027"}


@pytest.mark.parametrize(("code", "update"), FAULTS, ids=[code for code, _ in FAULTS])
def test_a_fault_gives_the_findings_of_plain_pyshacl(code, update, tmp_path):
    path = broken(update, tmp_path / "dump.nt")
    report = check_rdf(path)
    assert code in {check.code for check in report.checks if check.outcome == "failed"}
    assert of_shapes(report) == plain_pyshacl(path)


@pytest.mark.parametrize("update", LINK_FAULTS)
def test_a_faulty_link_between_wordforms_is_found(update, tmp_path):
    [found] = check_rdf(broken(update, tmp_path / "dump.nt")).findings
    assert found.code == "RDF027" and LINK_FAULTS[update] in found.message


def test_links_and_shared_etymons_leave_each_wordform_a_chunk_of_its_own(sound, monkeypatch, validated):
    monkeypatch.setattr(gate, "_JOB_BYTES", 1)
    monkeypatch.setattr(gate, "_MOST_WORKERS", 1)
    assert check_rdf(sound).findings == ()
    assert max(len(set(re.findall(rb"(?m)^<\S*/word/(\w+)/", job))) for job in validated) == 1


@pytest.mark.parametrize("seed", range(25))
def test_random_damage_gives_the_findings_of_plain_pyshacl(seed, tmp_path, monkeypatch, validated):
    monkeypatch.setattr(gate, "_JOB_BYTES", 20_000)
    monkeypatch.setattr(gate, "_MOST_WORKERS", 1)
    chance, triples = random.Random(seed), dump()
    nodes = [triple.subject for triple in triples] + [triple.object for triple in triples]
    for _ in range(4):
        subject, predicate, value = triples.pop(chance.randrange(len(triples)))
        moved = chance.choice(triples).subject, predicate, value
        triples.append(pyoxigraph.Triple(*chance.choice((moved, (subject, predicate, chance.choice(nodes))))))
    write_turtle(as_pieces(triples), path := tmp_path / "dump.nt")
    assert of_shapes(check_rdf(path)) == plain_pyshacl(path)


@pytest.mark.parametrize("update", [drop("?s ?p ?o"), drop("?s a ontolex:LexicalSense")])
def test_a_graph_with_no_senses_is_not_taken_for_a_dump(update, tmp_path):
    report = check_rdf(path := broken(update, tmp_path / "dump.nt"))
    assert "RDF002" in {found.code for found in plain_pyshacl(path)}
    assert [check.outcome for check in report.checks[:4]] == ["passed", "failed", "not run", "not run"]


def test_faults_that_span_wordforms_are_found_with_each_chunk_validated_alone(
    tmp_path, monkeypatch, validated
):
    monkeypatch.setattr(gate, "_JOB_BYTES", 1)
    monkeypatch.setattr(gate, "_MOST_WORKERS", 1)
    for code, update in FAULTS:
        if code in ("RDF004", "RDF005", "RDF012", "RDF021"):
            path = broken(update, tmp_path / "dump.nt")
            assert of_shapes(check_rdf(path)) == plain_pyshacl(path)


@pytest.mark.parametrize("name", ["dump.ttl.gz", "dump.nt", "dump.jsonld"])
def test_a_sound_dump_passes_in_any_order(name, tmp_path):
    path = broken(add(""), tmp_path / name)
    assert {check.outcome for check in check_rdf(path).checks} == {"passed"}


def test_a_blank_node_is_not_taken_for_one_whose_label_starts_alike(sound, monkeypatch, validated):
    monkeypatch.setattr(gate, "_JOB_BYTES", 1)
    monkeypatch.setattr(gate, "_MOST_WORKERS", 1)
    sound.write_text(f"{sound.read_text()}_:b ety:etymology _:b1 . _:b1 a ety:Etymology .")
    assert set(check_rdf(sound).findings) == plain_pyshacl(sound) == set()


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(sound):
    sound.write_bytes(b"\xef\xbb\xbf" + sound.read_bytes().replace(b"\n", b"\r\n"))
    assert check_rdf(sound).findings == ()


def test_only_changed_wordforms_are_validated_again(sound, validated):
    check_rdf(sound)
    check_rdf(sound)
    assert len(validated) == 1
    sound.write_text(sound.read_text().replace("1.0.0-0a", "1.0.0-0b").replace('"bat%n1"', '"bat%x"'))
    assert check_rdf(sound).findings == ()
    assert set(re.findall(rb"(?m)^<\S*/word/(\w+)/", validated[1])) == {b"bat"}


def test_shapes_edited_while_the_process_lives_take_effect(sound, validated, tmp_path, monkeypatch):
    assert check_rdf(sound).findings == ()
    stricter = gate.SHAPES_FILE.read_text().replace("sh:maxInclusive 1", "sh:maxInclusive 0.1")
    (path := tmp_path / "shapes.ttl").write_text(stricter)
    monkeypatch.setattr(gate, "SHAPES_FILE", path)
    assert {found.code for found in check_rdf(sound).findings} == {"RDF008"}


def test_a_changed_gate_trusts_no_earlier_pass(sound, validated, monkeypatch):
    check_rdf(sound)
    monkeypatch.setattr(gate, "code_digest", lambda *_: "other code")
    check_rdf(sound)
    assert len(validated) == 2


def test_a_chunk_that_failed_is_not_remembered(tmp_path):
    path = broken(drop("batS:n1 wnh:senseKey ?o"), tmp_path / "dump.nt")
    assert check_rdf(path).findings == check_rdf(path).findings != ()


def test_a_damaged_cache_costs_only_time(sound, validated, tmp_path):
    check_rdf(sound)
    next((tmp_path / "cache/gate").iterdir()).write_bytes(b"damaged" * 9)
    assert check_rdf(sound).findings == ()
    assert len(validated) == 2


NESTED_CONTEXT = '{"a":{"@id":"urn:a","@context":' * 20_000 + "{}" + "}}" * 20_000
UNREADABLE = {
    "cut.ttl": (lambda text: text[: text.rindex(b"<") + 5], "is not Turtle"),
    "cut.ttl.gz": (lambda text: gzip.compress(text)[:-40], "is cut short"),
    "plain.ttl.gz": (lambda text: text, "is not gzip"),
    "turtle.jsonld": (lambda text: text, "is not JSON-LD"),
    "page.ttl": (lambda text: b"<!DOCTYPE html><html>", "is not Turtle"),
    "deep.jsonld": (lambda text: f'{{"@context":{NESTED_CONTEXT},"a":1}}'.encode(), "parser|JSON-LD"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_one_finding_and_nothing_passes(name, sound):
    spoil, cause = UNREADABLE[name]
    (path := sound.with_name(name)).write_bytes(spoil(sound.read_bytes()))
    report = check_rdf(path)
    [found] = report.findings
    assert (found.code, found.file) == ("RDF001", name)
    assert re.search(cause, found.message)
    assert {check.outcome for check in report.checks} == {"failed", "not run"}


def test_too_many_triples_are_refused(sound, monkeypatch):
    monkeypatch.setattr(ntriples, "MAX_TRIPLES", 10)
    assert "over 10 triples" in check_rdf(sound).findings[0].message


def test_no_context_or_import_is_fetched(sound):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        (remote := sound.with_suffix(".jsonld")).write_text(json.dumps({"@context": address, "a": 1}))
        assert [found.code for found in check_rdf(remote).findings] == ["RDF001"]
        sound.write_text(f"{sound.read_text()}<urn:a> a owl:Ontology; owl:imports <{address}> .")
        assert check_rdf(sound).findings == ()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_workers_do_not_run_a_script_without_a_main_guard_again(tmp_path, validated):
    path = broken(drop("batS:n1 wnh:senseKey ?o"), tmp_path / "dump.nt")
    (script := tmp_path / "script.py").write_text(
        "import pathlib, sys\nfrom wn_homonymy.gate import rdf\nprint('started')\nrdf._JOB_BYTES = 1500\n"
        "print(*(found.code for found in rdf.check_rdf(pathlib.Path(sys.argv[1]))[0].findings))"
    )
    result = subprocess.run([sys.executable, script, path], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["started", "RDF006"]


def test_each_pattern_is_one_that_sparql_can_read():
    """SHACL defines sh:pattern by SPARQL's REGEX, which lacks some of Python's syntax."""
    samples = "bank-1", "bank, a", f"{PREFIXES['ili']}i1", f"{PREFIXES['ili']}in", PREFIXES["ili"]
    matched = {
        sample
        for pattern in SHAPES.objects(None, SH.pattern)
        for sample in samples
        if pyoxigraph.Store().query(f"ASK {{ FILTER REGEX('{sample}', {pattern.n3()}) }}")
    }
    assert matched == {"bank-1", f"{PREFIXES['ili']}i1"}
