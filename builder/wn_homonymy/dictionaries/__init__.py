"""The kinds of dictionary, each read into the shape in `model`. A parser is imported only when it is used."""

from collections.abc import Set
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType

from wn_homonymy.core.entry import Entries
from wn_homonymy.core.evidence import DESCENT, SOUNDS
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.memory import collector_paused


@dataclass(frozen=True, slots=True)
class Kind:
    module: str  # has the reader and PARSER_VERSION
    reader: str
    redistributable: bool = True  # whether a layer made from it may be shared
    has_senses: bool = True  # or else its reader gives the records of its evidence
    online: bool = False  # its location is an address, not a path
    license: str = "licence not stated"  # unless the recipe gives one
    credit: str = ""


KINDS = {
    "open-dictionary": Kind("open_dictionary", "read_open_dictionary"),
    "kaikki": Kind("kaikki", "read_kaikki", license="CC BY-SA", credit="English Wiktionary, by wiktextract"),
    "gcide": Kind("gcide", "read_gcide"),
    "chambers": Kind("chambers", "read_chambers"),
    "oed": Kind("oed", "read_oed", redistributable=False, online=True, license="proprietary"),
    "table": Kind("table", "read_table_dictionary"),
    DESCENT: Kind("descent", "read_descent", has_senses=False, license="CC BY-SA 3.0"),
    SOUNDS: Kind("cmudict", "read_cmudict", has_senses=False, license="BSD-2-Clause"),
}


def read_dictionary(kind: str, location: str | Path, wanted: Set[str]) -> Entries:
    """The dictionary's entries for the wanted wordforms."""
    reader = getattr(_parser(kind), KINDS[kind].reader)
    source = str(location) if KINDS[kind].online else _existing(location)
    with collector_paused():
        entries: Entries = reader(source, wanted)
    if not entries:
        cause = f"has none of the wordnet's {len(wanted):,} wordforms. Is it an English {kind} dictionary?"
        raise InputError(location, cause)
    return entries


def parser_version(kind: str) -> int:
    return int(_parser(kind).PARSER_VERSION)


def dictionary_digest(kind: str, location: str | Path) -> str:
    """The SHA-256 of a dictionary's contents, however they are packed. An online one has only its address."""
    from wn_homonymy.dictionaries.digest import contents_digest

    if find_kind(kind).online:
        return sha256(str(location).encode()).hexdigest()
    return contents_digest(kind, _existing(location))


def default_address(kind: str) -> str:
    return str(_parser(kind).DEFAULT_ADDRESS)


def find_kind(kind: str) -> Kind:
    if kind not in KINDS:
        raise HomonymyError(f"{kind!r} is not a kind of dictionary. The kinds are: {', '.join(KINDS)}.")
    return KINDS[kind]


def _parser(kind: str) -> ModuleType:
    return import_module(f"{__name__}.{find_kind(kind).module}")


def _existing(location: str | Path) -> Path:
    if not Path(location).exists():
        raise InputError(location, "no such file or folder")
    return Path(location)
