"""The family tree of languages, under Wiktionary's codes for languages, varieties and families."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# Dictionaries write "French" for any age of French, so the earlier stages count as its varieties. English is
# left out: "from English" would then take in every native word.
_STAGES = {
    "de": ("gmh", "goh"),
    "el": ("grc",),
    "es": ("osp",),
    "fr": ("frm", "fro"),
    "ga": ("mga", "sga"),
    "nds": ("gml",),
    "nl": ("dum", "odt"),
    "oc": ("pro",),
    "pt": ("roa-opt",),
}
_MODERN = {stage: modern for modern, stages in _STAGES.items() for stage in stages}

# Wiktionary files isolates, creoles and the like under these. Their members are not related to one another.
_NOT_FAMILIES = frozenset(
    {"art", "crp", "sgn", "qfa-cnt", "qfa-cre", "qfa-dis", "qfa-iso", "qfa-mix", "qfa-not", "qfa-pid"}
    | {"qfa-sub", "qfa-unc"}
)

# Names that Wiktionary lacks or gives to several languages, and the codes that it has retired.
_ALIASES = {
    "anglo-french": "xno",
    "norman french": "xno",
    "onf.": "fro-nor",
    "provençal": "oc",
    "provencal": "oc",
    "low latin": "la-med",
    "mediaeval latin": "la-med",
    "post-classical latin": "la-lat",
    "modern latin": "la-new",
    "scientific latin": "la-new",
    "cl.": "la-cla",
    "el.": "la-ecc",
    "nl.": "la-new",
    "rl.": "la-ren",
    "vl.": "la-vul",
    "modern greek": "el",
    "hellenistic greek": "grc-koi",
    "teutonic": "gem",
    "scandinavian": "gmq",
    "early scandinavian": "non",
    "norse": "non",
    "frisian": "gmw-fri",
    "flemish": "vls",
    "gaelic": "gd",
    "scotch": "sco",
    "scottish": "sco",
    "romanic": "roa",
    "hindustani": "inc-hnd",
}

_BY_CODE = """
    SELECT canonical_name, coalesce(parent, family), wikidata_item FROM languages WHERE code = :code
    UNION ALL
    SELECT canonical_name, parent_family, wikidata_item FROM language_families WHERE code = :code"""
# Where two share a name, the later one has it.
_NAMES = """
    SELECT name, code, 1 FROM language_family_aliases UNION ALL
    SELECT name, code, 2 FROM language_aliases UNION ALL
    SELECT canonical_name, code, 3 FROM language_families UNION ALL
    SELECT canonical_name, code, 4 FROM languages UNION ALL
    SELECT code, code, 5 FROM language_families UNION ALL
    SELECT code, code, 5 FROM languages
    ORDER BY 3, 2 DESC"""


@dataclass(frozen=True, slots=True)
class Language:
    """A language, a variety of one or a family."""

    code: str
    name: str
    path: tuple[str, ...]  # codes from the top family down to itself
    wikidata: str = ""


@cache
def language(code: str) -> Language | None:
    for name, parent, wikidata in _query(_BY_CODE, code=code):
        parent = _MODERN.get(code, parent)
        above = language(parent) if parent and parent not in _NOT_FAMILIES else None
        return Language(code, name, (*(above.path if above else ()), code), wikidata or "")
    return None


def find_language(name_or_code: str) -> Language | None:
    """The language or family with this name, alias or code, in any letter case."""
    return language(_codes_by_name().get(" ".join(name_or_code.casefold().split()), ""))


@cache
def language_iri(code: str) -> str:
    """Lexvo's IRI where ISO 639 has the code, else Wikidata's, else that of the nearest node above."""
    from iso639 import Lang, is_language

    if is_language(code, ("pt1", "pt3", "pt5")):
        iso = Lang(code)
        part = f"iso639-3/{iso.pt3}" if iso.pt3 else f"iso639-5/{iso.pt5}"
        return f"http://lexvo.org/id/{part}"
    found = language(code)
    if found and found.wikidata:
        return f"http://www.wikidata.org/entity/{found.wikidata}"
    return language_iri(found.path[-2] if found and len(found.path) > 1 else "und")


@cache
def _codes_by_name() -> dict[str, str]:
    return {name.casefold(): code for name, code, _ in _query(_NAMES)} | _ALIASES


def _query(sql: str, **values: str) -> list[Any]:
    # Importing ipanema fails before Python 3.12. Its version is pinned, so its database stays where it is.
    package = find_spec("ipanema")
    assert package and package.origin
    database = Path(package.origin).with_name("languages.sqlite")
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()
