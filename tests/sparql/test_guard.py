import random

import pytest
from pyoxigraph import Store
from sparql_rows import rows

from wn_homonymy.sparql.answer import MEDIA_TYPES, answer
from wn_homonymy.sparql.limits import QueryError

FETCHING = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "ASK{sErViCe<URL>{}}",
    "ASK { SERVICE SILENT <URL> {} }",
    "ASK{SERVICESILENT<URL>{}}",
    "ASK { SERVICE # } \n <URL> {} }",
    "ASK { # a comment\rSERVICE <URL> {} }",
    "PREFIX : <URL> ASK { SERVICE:x {} }",
    "PREFIX : <URL> ASK { OPTIONAL { ?s ?p 1SERVICE:x {} } }",
    "PREFIX : <URL> ASK { OPTIONAL { ?s ?p trueSERVICE:x {} } }",
    "ASK { BIND(<urn:a#> AS ?a) SERVICE <URL> {} }",
    "ASK { BIND('''a ' \"''' AS ?a) SERVICE <URL> {} BIND('\"' AS ?b) }",
    'ASK { BIND("\\\\" AS ?a) SERVICE <URL> {} BIND("" AS ?b) }',
    "PREFIX u: <urn:> ASK { BIND(u:a\\# AS ?a) SERVICE <URL> {} }",
    "ASK { BIND(1 AS ?a) FILTER(0<?a)SERVICE<URL>{} }",
    "ASK { VALUES ?u { <URL> } SERVICE ?u {} }",
    "ASK { FILTER EXISTS { { SELECT * { SERVICE <URL> {} } } } }",
    "ASK { \\u0053ERVICE <URL> {} }",
    "ASK { SERV\\U00000049CE <URL> {} }",
]


@pytest.mark.parametrize("text", FETCHING)
def test_service_is_refused_and_nothing_is_fetched(store, host, text):
    _, address, requests = host
    requests.clear()
    with pytest.raises(QueryError, match="SERVICE is not supported"):
        answer(store, text.replace("URL", address), MEDIA_TYPES)
    assert requests == []


def test_the_listener_would_hear_an_unguarded_query(host):
    _, address, requests = host
    requests.clear()
    assert Store().query(f"ASK {{ SERVICE SILENT <{address}> {{}} }}")
    assert requests


def test_no_mutation_of_a_fetching_query_fetches(store, host):
    _, address, requests = host
    requests.clear()
    chance, refused = random.Random(4), 0
    pieces = [*" #\n\r'\"\\.;:?<>{}", '"""', "service", "from", "\\u0022"]
    for _ in range(1500):
        # The address is kept whole, so that no mutation can name another host.
        parts = list(chance.choice(FETCHING).replace("<URL>", "\0"))
        for _ in range(chance.randint(1, 3)):
            parts.insert(chance.randrange(len(parts)), chance.choice(pieces))
        try:
            answer(store, "".join(parts).replace("\0", f"<{address}>"), MEDIA_TYPES)
        except QueryError as error:
            refused += "SERVICE is not" in str(error)
    assert requests == []
    assert refused > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SELECT * FROM <URL> {}", "FROM is not supported"),
        ("SELECT*FROM NAMED<URL>{}", "FROM is not supported"),
        ("PREFIX a: <urn:a#> # now\nLOAD <URL>", "read-only"),
        ("INSERT DATA { <urn:a> <urn:b> 'service' }", "read-only"),
        ("# add a word\nSELECT ?service { ?service }", "not valid SPARQL at line 2"),
        ("SELECT ?service { ?service }", "not valid SPARQL at line 1"),
    ],
)
def test_other_refusals_name_their_cause(store, host, text, cause):
    host[2].clear()
    with pytest.raises(QueryError, match=cause):
        answer(store, text.replace("URL", host[1]), MEDIA_TYPES)
    assert host[2] == []


def test_the_words_service_and_from_are_not_refused(store):
    text = """PREFIX service: <urn:service/> PREFIX from: <urn:from#>
        SELECT ?service ?Service ?from ?other {  # SERVICE <urn:x> {} FROM
          BIND("SERVICE <urn:x> {}" AS ?service) BIND(service:SERVICE AS ?Service)
          BIND(from:from AS ?from) BIND("\\from \\\\u0053"@en-service AS ?other) }"""
    expected = ["SERVICE <urn:x> {}", "urn:service/SERVICE", "urn:from#from", "\from \\u0053"]
    assert rows(store, text) == [expected]
