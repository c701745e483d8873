"""The Oxford English Dictionary, through its Researcher API v0.2. See docs/oed.md."""

from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from wn_homonymy.core.entry import Definition, Entries, Entry
from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.oed.api import Api
from wn_homonymy.dictionaries.oed.connection import Connection
from wn_homonymy.dictionaries.oed.etymologies import trace_etymology
from wn_homonymy.dictionaries.oed.replies import EntryRecord
from wn_homonymy.support.cache import cache_folder
from wn_homonymy.support.progress import progress

PARSER_VERSION = 1
DEFAULT_ADDRESS = "https://oed-researcher-api.oxfordlanguages.com/oed/api/v0.2"

_THREADS = 8  # enough to reach the rate limit while a reply takes up to 0.4 s
_PENN_TAGS: dict[str, Pos] = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def read_oed(address: str, wanted: Set[str]) -> Entries:
    """The entries of the wanted wordforms. An empty address stands for `DEFAULT_ADDRESS`."""
    wordforms = sorted(wanted)
    cache_folder("oed").chmod(0o700)  # licensed text, for this user alone
    # The connection closes first, so after a failure or an interrupt the threads stop at once.
    with ThreadPoolExecutor(_THREADS) as pool, closing(Connection(address or DEFAULT_ADDRESS)) as connection:
        results = pool.map(partial(_entries, Api(connection)), wordforms)
        try:
            found = list(progress(results, "Reading the OED", len(wordforms)))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return {wordform: entries for wordform, entries in zip(wordforms, found, strict=True) if entries}


def _entries(api: Api, wordform: str) -> tuple[Entry, ...]:
    entries = []
    for listed in {record.id: record for record in api.search(wordform)}.values():
        is_whole = listed.etymology is not None and listed.parts_of_speech is not None
        record = listed if is_whole else api.entry(listed.id) or listed
        if definitions := _definitions(api, record):
            entries.append(Entry(record.id, wordform, definitions, trace_etymology(record, api.entry)))
    return tuple(entries)


def _definitions(api: Api, record: EntryRecord) -> tuple[Definition, ...]:
    """Parts of speech belong to the entry, so a sense is listed once for each of them."""
    tags = {tag[:2] for tag in record.parts_of_speech or ()}
    parts_of_speech = [pos for tag, pos in _PENN_TAGS.items() if tag in tags]
    return tuple(
        Definition(sense.id, pos, text)
        for sense in (api.senses(record.id) if parts_of_speech else ())
        if (text := " ".join((sense.definition or "").split()))
        for pos in parts_of_speech
    )
