"""The search box and typed addresses, in a real browser, on the live and the static site."""

import pytest
from playwright.sync_api import expect

from wn_homonymy.view import open_view
from wn_homonymy.web.site import Site

OPENS = {
    "bank": "bank/",
    " BANK ": "bank/",
    "con": "w__con/",
    "bull’s-eye": "bull_27s-eye/",
    "give_up": "give_20up/",
    "ha ha": "ha-ha/",
    "résumé": "resume/",
    "constructor": "constructor/",
    "mice": "mouse/?from=mice",
    "went": "go/?from=went",
    "banks": "bank/?from=banks",
    "batted": "bat/?from=batted",
    "giving up": "give_20up/?from=giving+up",
}
EXPLAINS = {
    "tennis": ("not in the wordnet", []),
    "banck": ("not in the wordnet", ["bank"]),
    "pumiced": ("not in the wordnet", ["pumice"]),  # which is no verb
    "sea otter": ("only one sense has no page", []),
    "Wales": ("only one sense has no page", ["wale"]),
    "bank%1:14:00::": ("looks like a sense key", ["bank"]),
    "leaves": ("a form of several", ["leaf", "leave"]),
    "<img src=x>": ("not in the wordnet", []),
}


def search(page, home, typed):
    page.goto(f"{home}about/")
    page.get_by_role("combobox").fill(typed)
    page.keyboard.press("Enter")


def test_enter_opens_the_word_or_its_uninflected_form(page, home):
    for typed, path in OPENS.items():
        search(page, home, typed)
        expect(page).to_have_url(f"{home}word/{path}")
        expect(page.locator(".notice")).to_have_count(path.count("from="))


def test_enter_says_why_there_is_no_page(page, home):
    for typed, (why, offers) in EXPLAINS.items():
        search(page, home, typed)
        expect(page.locator("#answer h1")).to_have_text(f"No page for “{typed}”")
        expect(page.locator("#answer")).to_contain_text(why)
        expect(page.locator("#answer a")).to_have_text(offers)


def test_the_server_decides_as_the_script_does(release):
    site = Site(open_view(release))
    assert {typed: site.redirect("words/", typed) for typed in (*OPENS, *EXPLAINS)} == {
        **{typed: f"word/{path}" for typed, path in OPENS.items()},
        **dict.fromkeys(EXPLAINS),
    }


def test_a_suggestion_opens_only_when_it_is_chosen(page, home):
    page.goto(f"{home}homonyms/")
    page.keyboard.type("/Ba")
    options = page.get_by_role("listbox").get_by_role("option")
    expect(options).to_have_text(["bank2 lemmas", "bat2 lemmas", "batty2 lemmas", "ban", "banknote"])
    for key in "ArrowDown", "Escape", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#answer h1")).to_have_text("No page for “Ba”")
    page.get_by_role("combobox").focus()
    expect(options).to_have_count(5)
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page).to_have_url(f"{home}word/bat/")
    page.get_by_role("combobox").fill("o’cl")
    options.click()
    expect(page.locator("h1")).to_have_text("o'clock")


@pytest.mark.parametrize("has_list", [True, False])
def test_typed_addresses(page, home, has_list):
    if not has_list:
        page.route("**/search/*.json", lambda route: route.abort())
    for typed, path in (
        ("Bank/", "bank/"),
        ("con/", "w__con/"),
        ("bull's-eye/", "bull_27s-eye/"),
        ("give up", "give_20up/"),
    ):
        page.goto(f"{home}word/{typed}", wait_until="commit")
        expect(page).to_have_url(f"{home}word/{path}")
    if has_list:
        page.goto(f"{home}word/bank/note/")
        expect(page.locator("#answer h1")).to_have_text("No page for “bank/note”")
    page.goto(f"{home}word/banck/")
    expect(page.locator("#answer")).to_contain_text("Did you mean bank?" if has_list else "did not load")


def test_search_works_when_its_list_fails_to_load(page, home):
    page.route("**/search/*.json", lambda route: route.fulfill(status=500))
    search(page, home, "Con")
    expect(page).to_have_url(f"{home}word/w__con/")


def test_the_live_site_searches_with_no_script(http):
    assert http.get("words/?q=Mice", follow_redirects=True).url.path == "/word/mouse/"
    assert http.get("word/tennis/").status_code == 404
