"""From what a visitor types to a page. `static/search.js` does the same with no server, from these tables."""

import re
from urllib.parse import urlencode

import msgspec

from wn_homonymy.emit.iris import document_path
from wn_homonymy.reading.forms import ENDINGS, plain, wordforms_of
from wn_homonymy.view import View
from wn_homonymy.web.catalogue import Catalogue, initial_of


def search_table(view: View, catalogue: Catalogue, initial: str, scope: str) -> bytes:
    """All that a search under one letter needs.

    A wordform has its parts of speech and a number: 0 with no page, else 1, or a homonym's lemmas.
    """
    words = {
        x.wordform: f"{x.parts_of_speech}{x.homonyms or int(x.has_page)}" for x in catalogue.under(initial)
    }
    later = {word for wordform in words for word in wordform.split()[1:]}  # as in "field mice"
    irregular = {
        form: stems
        for form, stems in view.release.forms.items()
        if initial_of(form) == initial or later & {*stems}
    }
    return msgspec.json.encode({"words": words, "irregular": irregular, "endings": ENDINGS, "scope": scope})


def page_for(typed: str, view: View, catalogue: Catalogue) -> str | None:
    """The word's own page, or else that of its one uninflected form, with a notice. Never a guess."""
    readings = wordforms_of(typed, view.release)
    pages = [form for form in readings if catalogue.word(form)]
    if own := [form for form in pages if plain(form).replace("-", " ") == plain(typed).replace("-", " ")]:
        return document_path(own[0])
    if len(pages) == 1 and pages[0] == readings[0]:
        return f"{document_path(pages[0])}?{urlencode({'from': typed.strip()})}"
    return None


def named_by(folder: str) -> str:
    """The text that a folder of ours is named for: `o'clock` for `o_27clock`."""
    escaped = folder.removeprefix("w__").encode()
    return re.sub(rb"_([0-9a-f]{2})", lambda x: bytes([int(x[1], 16)]), escaped).decode(errors="replace")
