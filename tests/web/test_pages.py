"""The pages, in a real browser."""

import shutil
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from serving import served

from wn_homonymy.view import open_view
from wn_homonymy.web.site import Site


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A phone's screen. No page may raise an error, break its own policy or leave its host."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 720}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
    assert faults == []


@pytest.fixture(params=["served", "published"])
def home(request):
    return (
        request.getfixturevalue("server")[0]
        if request.param == "served"
        else request.getfixturevalue("site")[1]
    )


def test_search_as_you_type_by_keyboard(page, home):
    page.goto(f"{home}homonyms/")
    page.keyboard.type("/Ba")
    expect(page.get_by_role("option")).to_have_text(["bank2 lemmas", "bat2 lemmas", "batty2 lemmas"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{home}word/bat/")
    expect(page.locator(".lemma h2")).to_have_text(["bat1", "bat2"])
    expect(page.locator(".lemma").last).to_contain_text("reviewed, model-labelled")
    page.keyboard.type("/otter")
    expect(page.get_by_role("listbox")).to_contain_text("Not in the layer")
    page.get_by_role("combobox").fill("o’cl")
    page.get_by_role("option").click()
    expect(page.locator("h1")).to_have_text("o'clock")


def test_no_page_is_wider_than_a_phone(page, home):
    for path in "", "word/bank/", "homonyms/", "words/b/", "query/", "ontology/", "dataset/":
        assert page.goto(home + path).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_markup_stays_text(page, server):
    for word, text in (
        ("null", 'written <b>0</b> & called "nil"'),
        ("bat", "<i>Norse</i>"),
        ("mole", "<img src=x>"),
    ):
        page.goto(f"{server[0]}word/{word}/")
        expect(page.locator("main")).to_contain_text(text)


def test_the_query_page(page, server):
    page.goto(f"{server[0]}sparql")
    page.get_by_label("Example").select_option("reviews")
    expect(page.locator("tbody tr").first).to_have_text("bat-1modelThe animal is a <i>Norse</i> word.")
    with page.expect_download() as saved:
        page.get_by_text("Save the result").click()
    assert saved.value.path().read_text().startswith("lemma,labeller,reason")

    def run(text):
        page.get_by_label("SPARQL query").fill(text)
        page.keyboard.press("Control+Enter")

    run("SELECT")
    expect(page.get_by_role("status")).to_contain_text("not valid SPARQL")
    run("SELECT ?l ?bad { ?l dct:identifier 'bank-2' BIND(<javascript:alert(1)> AS ?bad) }")
    page.locator("tbody a").click()
    expect(page.locator(":target")).to_contain_text("from French banque")


def test_a_phone_scrolls_a_wide_result_and_does_not_squeeze_its_text(page, server):
    page.goto(f"{server[0]}query/")
    page.get_by_label("SPARQL query").fill(f"SELECT ('{'x' * 60}' AS ?a) ('{'word ' * 20}' AS ?b) {{}}")
    page.keyboard.press("Control+Enter")
    assert page.locator("tbody tr").bounding_box()["height"] < 50
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_what_a_word_page_says_without_a_wordnet(release):
    site = Site(open_view(release))
    bank = site.html("word/bank/")
    assert "python -m wn download toy:2" in bank
    assert "sloping" not in bank
    assert "No evidence" in site.html("word/zorble/")
    assert "One lemma" in site.html("word/newspaper/")
    assert "is retired, and replaced by" in site.html("word/w__con/")
    assert "is retired." in site.html("word/gone/")


def test_an_installed_wordnet_gives_the_glosses(release, tmp_path, monkeypatch):
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path))
    subprocess.run(
        [sys.executable, "-c", "import sys, wn; wn.add(sys.argv[1])", release.with_name("toy.xml")],
        check=True,
    )
    with served("--from", release) as (address, _):
        page = httpx.get(f"{address}word/bank/", timeout=60).text
    assert "sloping ground" in page
    assert "(toy:1)" in page
