"""Each rule trips on a broken dump, with the findings of plain pySHACL on the whole graph."""

import gzip
import json
import random
import re
import socket
import subprocess
import sys

import pyoxigraph
import pytest
from broken_dumps import (
    FAULTS,
    LINK_FAULTS,
    SHAPES,
    add,
    broken,
    check_rdf,
    drop,
    dump,
    of_shapes,
    plain_pyshacl,
)
from rdflib import SH

from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.triples import as_pieces, write_turtle
from wn_homonymy.gate import ntriples, shacl
from wn_homonymy.gate import rdf as gate
from wn_homonymy.gate.rdf import RULES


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
