import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from rdflib import Graph, URIRef
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from serving import RUNAWAY, crowd, served
from workers import wait_for_busy_workers

from wn_homonymy.core.sense import is_stated
from wn_homonymy.view import open_view

BASE = "https://w3id.org/wn-homonymy/"
QUERY = "SELECT ?id { ?l rdfs:label 'bank'@en ; dct:identifier ?id } ORDER BY ?id"


@pytest.mark.parametrize(("method", "format"), [("GET", "xml"), ("POST", "json"), ("POST_FORM", "csv")])
def test_rdflib_as_a_client(server, method, format):
    graph = Graph(
        SPARQLStore(f"{server[0]}sparql", method=method, returnFormat=format), bind_namespaces="none"
    )
    assert [str(row[0]) for row in graph.query(QUERY)] == ["bank-1", "bank-2"]


def test_rdflib_reads_triples_and_graphs(server):
    store = SPARQLStore(f"{server[0]}sparql", context_aware=False)
    assert len(list(Graph(store).predicate_objects(URIRef(f"{BASE}word/bank/#form")))) == 2
    assert len(store.query(f"DESCRIBE <{BASE}word/bank/#form>").graph) == 2


@pytest.mark.parametrize(
    ("accept", "expected"),
    [
        ("*/*", "application/sparql-results+json"),
        ("text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        ("application/sparql-results+json;q=0, application/*", "application/sparql-results+xml"),
        ("text/csv, */*", "text/csv"),
        ("nonsense;;q=", "application/sparql-results+json"),
    ],
)
def test_result_formats_are_negotiated(http, accept, expected):
    reply = http.get("sparql", params={"query": QUERY}, headers={"Accept": accept})
    assert reply.headers["content-type"].startswith(expected)
    assert "bank-2" in reply.text


@pytest.mark.parametrize(
    "accept", ["*/*", "image/png", "application/n-quads,application/ld+json;q=0.9,text/html;q=0.2"]
)
def test_a_bare_get_has_the_service_description(server, http, accept):
    reply = http.get("sparql", headers={"Accept": accept})
    graph = Graph().parse(data=reply.text, format=reply.headers["content-type"].partition(";")[0])
    endpoint = URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert list(graph.objects(None, endpoint)) == [URIRef(f"{server[0]}sparql")]


def test_a_browser_is_sent_to_the_query_page(http):
    reply = http.get("sparql", headers={"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8"})
    assert (reply.headers["location"], reply.headers["vary"]) == ("query/", "Accept")


def test_an_origin_needs_its_scheme(cli, release):
    assert "such as https://" in cli("serve", "--from", release, "--port", 0, "--allow-origin", "a.org").err


def test_several_accept_lines_are_one_list(http):
    headers = [("Accept", "text/turtle"), ("Accept", "text/csv")]
    reply = http.get("sparql", params={"query": QUERY}, headers=headers)
    assert reply.headers["content-type"].startswith("text/csv")


@pytest.mark.parametrize("comment", ["", "# from here the guard parses it too"])
def test_a_relative_iri_is_resolved_against_the_default_base(http, comment):
    reply = http.get("sparql", params={"query": f"ASK {{ <word/bank/#form> ?p ?o }} {comment}"})
    assert (reply.status_code, reply.text) == (200, '{"head":{},"boolean":true}')


DOUBLING = "".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(31))
REFUSALS = {
    "no query": ({"data": {"other": "1"}}, 400, "exactly one query"),
    "two queries": ({"data": {"query": [QUERY, QUERY]}}, 400, "exactly one query"),
    "syntax": ({"data": {"query": "SELECT"}}, 400, "not valid SPARQL"),
    "service": ({"data": {"query": "ASK { SERVICE <urn:x> {} }"}}, 400, "SERVICE is not"),
    "dataset": (
        {"data": {"query": QUERY}, "params": {"default-graph-uri": "urn:x"}},
        400,
        "default-graph-uri",
    ),
    "named": ({"data": {"query": QUERY, "named-graph-uri": "urn:x"}}, 400, "named-graph-uri"),
    "update": ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
    "raw update": (
        {"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}},
        403,
        "only",
    ),
    "media type": ({"json": {"query": QUERY}}, 415, "POST a query as"),
    "encoding": ({"content": b"\xff", "headers": {"Content-Type": "application/sparql-query"}}, 400, "UTF-8"),
    "accept": ({"data": {"query": QUERY}, "headers": {"Accept": "image/png"}}, 406, "text/csv"),
    "long query": ({"data": {"query": QUERY + " " * 100_000}}, 413, "100,000 bytes"),
    "long body": ({"data": {"query": QUERY + " " * 400_000}}, 413, "100,000 bytes"),
    "large result": ({"data": {"query": "SELECT * { ?a ?b ?c . ?d ?e ?f }"}}, 422, "limit of 1 MB"),
    "nesting": ({"data": {"query": "ASK " + "{" * 45_000 + "}" * 45_000}}, 422, "nests too deeply"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_cause_and_the_server_goes_on(http, name):
    request, status, cause = REFUSALS[name]
    reply = http.post("sparql", **request)
    assert (reply.status_code, reply.headers["content-type"]) == (status, "text/plain; charset=utf-8")
    assert cause in reply.text
    assert "bank-2" in http.get("sparql", params={"query": QUERY}).text


@pytest.mark.skipif(sys.platform != "linux", reason="memory is bounded only on Linux")
def test_memory_is_bounded(cli, release):
    greedy = f"SELECT (STRLEN(?v31) AS ?n) {{ BIND('x' AS ?v0) {DOUBLING} }}"
    assert "memory limit of 200 MB" in cli("query", greedy, "--from", release, "--memory", 200).err


def test_32_clients_get_right_answers_while_runaway_queries_are_stopped(server, release):
    words = {form: senses for form, senses in open_view(release).base.words.items() if is_stated(senses)}
    tally = crowd(
        server[0], {form: [sense.key for sense in senses] for form, senses in words.items()}, 1, slow=2
    )
    assert tally.wrong == []
    assert len(tally.waits) >= 60
    assert set(tally.stopped) == {504}
    wait_for_busy_workers(server[1], False)


def test_a_runaway_query_ends_even_if_the_server_is_killed(release):
    with served("--from", release, "--timeout", 4) as (address, process), ThreadPoolExecutor() as pool:
        httpx.get(f"{address}sparql", params={"query": QUERY}, timeout=60)
        pool.submit(httpx.get, f"{address}sparql", params={"query": RUNAWAY})
        workers = wait_for_busy_workers(process, True)
        process.kill()
    with suppress(psutil.NoSuchProcess):
        for _ in range(600):
            if workers[0].status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.05)
        workers[0].kill()
        pytest.fail("the worker ran on")


def test_it_is_on_loopback_and_answers_to_no_other_name(server, http):
    assert server[0].startswith("http://127.0.0.1:")
    assert http.get("", headers={"Host": "localhost:1"}).status_code == 200
    for path in "", "sparql?query=ASK{}", "static/style.css":
        assert http.get(path, headers={"Host": "rebound.example.org"}).status_code == 400


def test_a_port_in_use_is_reported(cli, release):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli("serve", "--from", release, "--port", taken.getsockname()[1]).err


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize(
    "fragment",
    ["word/bank/#curated-lemma-bank-2", "word/o_27clock/#form", "word/w__con/#form", "dataset/#layer"],
)
def test_an_iri_dereferences_to_html_turtle_and_json_ld(http, fragment):
    path, _, anchor = fragment.partition("#")
    page = http.get(path, headers={"Accept": "text/html,*/*;q=0.8"})
    assert f'id="{anchor}"' in page.text
    assert page.headers["vary"] == "Accept"
    turtle, json_ld = (
        Graph().parse(data=http.get(path, headers={"Accept": kind}).text, format=kind)
        for kind in ("text/turtle", "application/ld+json")
    )
    assert (URIRef(BASE + fragment), None, None) in turtle
    assert isomorphic(turtle, json_ld)


def test_other_addresses(http):
    assert (
        "wnh:RetiredLemma"
        in http.get("ontology", headers={"Accept": "text/turtle"}, follow_redirects=True).text
    )
    assert http.get("word/bank/index.ttl").headers["content-type"].startswith("text/turtle")
    assert http.get("word/bank/", headers={"Accept": "image/png"}).status_code == 406
    assert http.post("word/bank/").status_code == 405
    for path in "word/unheard/", "homonyms/index.ttl", "static/%2e%2e/site.py", "word/%3Cscript%3E/":
        assert http.get(path).status_code == 404
