"""The pages, in a real browser, on the live and the static site."""

import gzip
import shutil
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect
from serving import file_host

from wn_homonymy.commands.glosses import find_glosses
from wn_homonymy.view import open_view
from wn_homonymy.web.site import Site


def test_a_word_leads_with_guidewords_and_a_joined_tree(page, home):
    page.goto(f"{home}word/bank/")
    expect(page.locator(".lemma h2")).to_have_text(["bank1 river edge", "bank2 money"])
    expect(page.locator(".tree > li > ol")).to_have_text(["Proto-Germanic *bankô"])
    branches = ["Old Norse bakki bank1 river edge", "Italian banca French banque bank2 money"]
    expect(page.locator(".tree ul ol")).to_have_text(branches)
    page.get_by_role("link", name="*bankô").click()
    expect(page.locator(":target + dd")).to_have_text("bank1 ‘river edge’, bank2 ‘money’")
    page.goto(f"{home}word/bat/")
    expect(page.locator("figcaption")).to_contain_text("unrelated")
    expect(page.locator(".tree .guess")).to_have_text("perhapsSwedish backa")


def test_relatives_are_links(page, home):
    def follow(kind):
        page.locator(f".relatives dt:text-is('{kind}') + dd a").first.click()

    page.goto(f"{home}word/banknote/")
    follow("Made from")
    expect(page.locator(":target h2")).to_have_text("bank2 money")
    for start, kind, end in (
        ("bank", "Family", "riverbank"),
        ("shirt", "Doublets", "skirt"),
        ("night", "Homophones", "knight"),
    ):
        page.goto(f"{home}word/{start}/")
        follow(kind)
        expect(page.locator("h1")).to_have_text(end)


def test_a_word_says_who_decided_and_how_to_correct_it(page, home):
    page.goto(f"{home}word/bat/")
    expect(page.locator("main")).to_contain_text("a language model (toy-model). No person has checked")
    expect(page.locator(".source h3")).to_have_text(["Origin based on", "Toy dictionary", "Variants"])
    expect(page.locator("main [title]")).to_have_count(0)  # which only a mouse could read
    page.get_by_role("link", name="How to correct it").click()
    expect(page.locator("pre")).to_contain_text("wn-homonymy review")


def test_the_filters_of_the_homonyms(page, home):
    shown = page.locator(".homonyms div:visible dt")
    page.goto(f"{home}homonyms/")
    expect(shown).to_have_text(["bank", "bat", "batty"])
    for label, value, words in (
        ("Kinship", "cognate", ["bank"]),
        ("Origin", "gmq", ["bank", "bat"]),  # Old Norse and Swedish
        ("Formation", "taken", ["bank", "bat"]),
        ("Part of speech", "a", ["batty"]),
        ("Sound", "alike", ["bank"]),
    ):
        page.goto(f"{home}homonyms/")
        page.get_by_label(label).select_option(value)
        expect(shown).to_have_text(words)
    page.get_by_label("Starts with").fill("Bat")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("0 of 3")


@pytest.mark.parametrize("path", ["", "dataset/"])
def test_a_citation_and_downloads_that_work(page, home, path):
    page.goto(home + path)
    expect(page.locator("blockquote")).to_contain_text(["wn-homonymy", "Maudslay"])
    expect(page.locator("main")).not_to_contain_text("labeller-")
    files = page.locator(".files a").evaluate_all("links => links.map((link) => link.href)")
    assert len(files) >= 6
    assert {httpx.get(address, trust_env=False).status_code for address in files} == {200}


def test_the_live_site_serves_only_the_files_that_it_lists(release, tmp_path):
    folder = shutil.copytree(release.parent, tmp_path / "copy") / release.name
    shutil.rmtree(folder / "rdf")  # as in a wheel
    site = Site(open_view(folder))
    top = f"dumps/{site.view.release.manifest.version}/"
    assert site.file(f"{top}layer.tsv") == folder / "layer.tsv"
    assert site.file(f"{top}../recipe.toml") is None
    assert f"{top}rdf/" not in site.html("")
    assert "has no RDF" in site.html("")


def test_no_page_is_wider_than_a_phone(page, home):
    paths = "word/bank/ homonyms/ words/b/ query/ ontology/ dataset/ about/ etymon/ etymon/non-b/"
    for path in "", *paths.split():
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


def test_what_a_word_page_says_without_a_wordnet(release):
    view = open_view(release)
    assert find_glosses(view) is None
    site = Site(view)
    assert "sloping" not in site.html("word/bank/")
    assert "No evidence" in site.html("word/zorble/")
    assert "One lemma" in site.html("word/newspaper/")
    assert "is retired, and replaced by" in site.html("word/w__con/")
    assert "is retired." in site.html("word/gone/")
    assert "word/otter/" in site
    assert "word/wales/" not in site


SHOW_BANK = """
import sys, wn
from wn_homonymy.commands.glosses import find_glosses
from wn_homonymy.view import open_view
from wn_homonymy.web.site import Site
exec(sys.argv[2])
view = open_view(sys.argv[1])
print(Site(view, glosses=find_glosses(view)).html("word/bank/"), "In wn:", len(wn.lexicons()))
"""


@pytest.fixture
def bank_after(release, tmp_path, monkeypatch):
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wn"))
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WN_HOMONYMY_OFFLINE")
    return lambda code: subprocess.check_output(
        [sys.executable, "-c", SHOW_BANK, release, code], encoding="utf-8"
    )


def test_another_wordnet_in_wn_lends_its_glosses(release, bank_after):
    page = bank_after(f"wn.add({str(release.with_name('toy.xml'))!r}, progress_handler=None)")
    assert "sloping ground" in page
    assert "on toy:2" in page


def test_glosses_are_downloaded_once_and_not_into_wn(glossed, bank_after, tmp_path):
    (tmp_path / "toy.xml.gz").write_bytes(gzip.compress(glossed.read_bytes()))
    with file_host(tmp_path) as (address, requests):
        index = (
            f"wn.config.add_project('toy'); wn.config.add_project_version('toy', '2', '{address}toy.xml.gz')"
        )
        pages = bank_after(index), bank_after(index)
    assert all("sloping ground" in page and "In wn: 0" in page for page in pages)
    assert len(requests) == 1
