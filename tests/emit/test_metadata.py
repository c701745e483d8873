import gzip
import hashlib
from datetime import date

import pytest
from rdflib import BNode, Graph

from wn_homonymy.emit.context import bridges
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.lmf import write_package
from wn_homonymy.emit.metadata import Publication, metadata_triples
from wn_homonymy.emit.rdf import write_rdf
from wn_homonymy.emit.triples import to_bytes, write_turtle
from wn_homonymy.release.tables import write_layer

BRIDGE = "linksets/ili.ttl.gz"
PUBLICATION = Publication("A & B", "data@example.org", date(2027, 1, 2), "https://example.org/v1/")


@pytest.fixture
def describe(layer, base, projection, manifest, tmp_path):
    write_layer(layer, tmp_path)
    dump = tmp_path / "rdf" / "dump.ttl.gz"
    dumps = {dump: write_rdf(projection, manifest, dump, base_iri=manifest.base_iri)}
    [bridge] = bridges([base])
    write_turtle(bridge.turtle(), tmp_path / BRIDGE)
    return lambda publication=None: Graph().parse(
        data=to_bytes(metadata_triples(tmp_path, manifest, dumps, bridges=[bridge], publication=publication))
    )


def select(graph, query):
    return [tuple(value.toPython() for value in row) for row in graph.query(query, initNs=PREFIXES)]


def test_counts_are_those_of_the_files(describe, tmp_path):
    metadata = describe()
    dump, bridge = (
        Graph().parse(data=gzip.decompress((tmp_path / name).read_bytes()))
        for name in ("rdf/dump.ttl.gz", BRIDGE)
    )
    assert select(metadata, "SELECT DISTINCT ?n { [] void:classPartition []; void:triples ?n }") == [
        (len(dump),)
    ]
    classes = list(metadata.query("SELECT ?c ?n { [] void:class ?c; void:entities ?n }", initNs=PREFIXES))
    links = list(
        metadata.query("SELECT ?p ?n { [] void:linkPredicate ?p; void:triples ?n }", initNs=PREFIXES)
    )
    assert len(classes) == len(links) == 3
    assert all(len(list(dump.subjects(None, kind))) == int(count) for kind, count in classes)
    assert all(len(list((dump + bridge).subject_objects(link))) == int(count) for link, count in links)


def test_each_file_has_its_size_and_checksum(describe, tmp_path):
    query = "SELECT ?t ?n ?sum { [] dct:title ?t; dcat:byteSize ?n; spdx:checksum/spdx:checksumValue ?sum }"
    rows = select(describe(), query)
    assert {name for name, _, _ in rows} == {"layer.tsv", "lemmas.tsv", "rdf/dump.ttl.gz", BRIDGE}
    for name, size, checksum in rows:
        content = (tmp_path / name).read_bytes()
        assert (size, checksum) == (len(content), hashlib.sha256(content).digest())


def test_an_lmf_package_is_not_described_as_bare_xml(describe, projection, tmp_path):
    write_package(projection, tmp_path / "lmf")
    query = "SELECT ?a ?b ?c { [] dcat:mediaType ?a; dcat:packageFormat ?b; dcat:compressFormat ?c }"
    [formats] = select(describe(), query)
    assert [iri.rpartition("/")[2] for iri in formats] == ["xml", "TAR", "XZ"]


def test_a_build_invents_no_publisher_date_or_address(describe):
    graph = describe()
    query = "SELECT ?o { [] dct:publisher|dcat:contactPoint|dct:issued|dcat:accessURL|void:dataDump ?o }"
    assert select(graph, query) == []
    assert not any(isinstance(node, BNode) for node in graph.all_nodes())


def test_the_layer_and_the_paper_are_cited(describe):
    query = "SELECT ?a ?b { [] dct:bibliographicCitation ?a; dct:references/dct:bibliographicCitation ?b }"
    [(ours, paper)] = select(describe(), query)
    assert "Version 1.0.0-0a" in ours and "Maudslay" in paper


def test_a_publication_has_what_dcat_ap_makes_mandatory(describe):
    rows = select(
        describe(PUBLICATION),
        """SELECT ?name ?mail ?day ?url {
            ?dataset a dcat:Dataset; dct:title []; dct:description []; dct:issued ?day;
                dcat:theme/skos:prefLabel []; dct:publisher [ a foaf:Agent; foaf:name ?name ];
                dcat:contactPoint [ a vcard:Kind; vcard:hasEmail ?mail ]; dcat:distribution ?file .
            ?file a dcat:Distribution; dcat:accessURL ?url; dcat:mediaType/a dct:MediaType;
                dct:license/a dct:LicenseDocument; spdx:checksum/spdx:algorithm/a spdx:ChecksumAlgorithm }""",
    )
    assert len(rows) == 4
    assert ("A & B", "mailto:data@example.org", date(2027, 1, 2), "https://example.org/v1/layer.tsv") in rows
