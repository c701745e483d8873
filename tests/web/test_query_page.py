"""The query page, in a real browser."""

import csv

import httpx
import pytest
from playwright.sync_api import expect
from pyoxigraph import RdfFormat, Store
from serving import RUNAWAY, served
from workers import wait_for_busy_workers
from xopen import xopen

from wn_homonymy.sparql.examples import examples


@pytest.fixture
def editor(page, server):
    page.goto(f"{server[0]}sparql")
    return page.get_by_label("SPARQL query")


def run(page, text):
    page.get_by_label("SPARQL query").fill(text)
    page.keyboard.press("Control+Enter")
    return expect(page.get_by_role("status"))


def saved(page):
    with page.expect_download() as download:
        page.get_by_text("Save the result").click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_query_survives_a_reload_and_can_be_sent(page, editor):
    text = "SELECT ('a & b + #é' AS ?x) {}\n"
    editor.fill(text)
    page.wait_for_url("**?query=*")
    address = page.url
    for arrive in page.reload, lambda: page.goto("about:blank") or page.goto(address):
        arrive()
        expect(editor).to_have_value(text)
        expect(page.locator("td")).to_have_text("a & b + #é")


@pytest.mark.parametrize("way", ["button", "back", "keys"])
def test_choosing_an_example_can_be_undone(page, editor, way):
    editor.fill("ASK { ?my ?own ?work }")
    page.get_by_label("Example").select_option("reviews")
    expect(editor).to_have_value(examples()["reviews"].text)
    expect(page.locator("tbody")).to_contain_text("The animal is a <i>Norse</i> word.")
    undo = {"button": page.get_by_text("Undo").click, "back": page.go_back}
    undo.get(way, lambda: editor.press("Control+z"))()
    expect(editor).to_have_value("ASK { ?my ?own ?work }")


def test_lemmas_and_wordforms_link_to_their_pages(page, editor):
    values = "'bank-2' \"o'clock\"@en 'bank-99' 'unheard'@en 'bank' <javascript:alert(1)>"
    run(page, f"SELECT * {{ VALUES ?x {{ {values} }} }}").to_have_text("6 rows.")
    expect(page.locator("tbody a")).to_have_text(["bank-2", "o'clock"])
    page.get_by_role("link", name="o'clock").click()
    expect(page.locator("h1")).to_have_text("o'clock")
    page.go_back()
    page.get_by_role("link", name="bank-2").click()
    expect(page.locator(":target")).to_contain_text("banque")


def test_stop_ends_the_query(page, release):
    with served("--from", release) as (address, process):
        page.goto(f"{address}query/")
        run(page, "ASK {}").to_have_text("Yes.")
        run(page, RUNAWAY).to_have_text("Running…")
        wait_for_busy_workers(process, True)
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_role("status")).to_have_text("Stopped.")
        wait_for_busy_workers(process, False)
    run(page, "ASK {}").to_contain_text("cannot be reached")


def test_save_saves_the_result_that_is_shown(page, editor):
    run(page, "SELECT").to_contain_text("not valid SPARQL")
    expect(page.get_by_text("Save the result")).to_be_disabled()
    run(page, "SELECT (STRUUID() AS ?id) ('=1,\"2\"' AS ?text) (-1 AS ?n) ?none {}").to_have_text("1 row.")
    editor.fill("something else")
    id = page.locator("td").first.inner_text()
    assert list(csv.reader(saved(page).splitlines())) == [
        ["id", "text", "n", "none"],
        [id, '\'=1,"2"', "-1", ""],
    ]
    expect(page.get_by_role("status")).to_have_text("1 row.")


@pytest.mark.parametrize("form", ["SELECT *", "CONSTRUCT { [] rdf:value ?a }"])
def test_a_large_result_is_shortened_and_saved_whole(page, editor, form):
    numbers = " ".join(map(str, range(50)))
    run(page, f"{form} {{ VALUES ?a {{ {numbers} }} VALUES ?b {{ {numbers} }} }}").to_contain_text("Save has")
    assert page.locator("#result").inner_text().count("\n") <= 1001
    assert saved(page).count("\n") > 2500


def test_an_error_selects_its_place(page, editor):
    run(page, "ASK {\n  ?s skso:note ?o }").to_contain_text("the prefix skso: is not declared")
    expect(page.locator("#status code")).to_have_text("?s skso:note ?o }")
    expect(page.locator("mark")).to_have_text("skso:note")
    assert editor.evaluate("x => x.value.slice(x.selectionStart, x.selectionEnd)") == "skso:note"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_phone_scrolls_a_wide_result_and_does_not_squeeze_its_text(page, editor):
    run(page, f"SELECT ('{'x' * 60}' AS ?a) ('{'word ' * 20}' AS ?b) {{}}").to_have_text("1 row.")
    assert page.locator("tbody tr").bounding_box()["height"] < 50
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_published_example_runs_as_copied_on_the_files_that_it_names(page, site, server):
    folder, base = site
    page.goto(f"{base}query/")
    for name, example in examples().items():
        store = Store()
        for address in page.locator(f"#{name} a").evaluate_all("links => links.map(x => x.href)"):
            with xopen(folder / address.removeprefix(base), "rb") as file:
                store.load(file, RdfFormat.TURTLE)
        copied = list(store.query(page.locator(f"#{name} pre").text_content()))
        live = httpx.post(f"{server[0]}sparql", data={"query": example.text}, timeout=60).json()
        assert len(copied) == len(live["results"]["bindings"]) or "GRAPH" in example.text, name


def test_a_page_on_another_origin_reads_answers_only_if_allowed(page, release, server, host):
    ask = """address => fetch(address, {
        method: "POST", body: "ASK {}", headers: {"Content-Type": "application/sparql-query"}})
        .then(reply => reply.json()).then(answer => answer.boolean, () => "refused")"""
    page.goto(host[1])
    assert page.evaluate(ask, f"{server[0]}sparql") == "refused"
    with served("--from", release, "--allow-origin", f"{host[1].upper()}yasgui/") as (address, _):
        assert page.evaluate(ask, f"{address}sparql") is True
        other = httpx.get(f"{address}sparql", headers={"Origin": "https://example.org"})
        assert "access-control-allow-origin" not in other.headers
