"""The sources of a release, as a reader would name and find them."""

import re
from urllib.parse import quote

from wn_homonymy.core.lemma import SOURCE_NAMES
from wn_homonymy.core.manifest import Manifest

_WIKTIONARY = "https://en.wiktionary.org/wiki/{}#English"
# By kind: its name, where `{year}` is that of the recipe's version, and the address of a word in it.
_DICTIONARIES = {
    "open-dictionary": ("Wiktionary, {year}", _WIKTIONARY),
    "kaikki": ("Wiktionary, {year}", _WIKTIONARY),
    "wiktionary-descent": ("Wiktionary’s etymologies, {year}", _WIKTIONARY),
    "gcide": ("Webster, 1913", "https://gcide.gnu.org.ua/?q={}&define=1"),
    "chambers": ("Chambers, 1908", ""),
    "cmudict": ("CMU Pronouncing Dictionary", ""),
    "oed": ("Oxford English Dictionary", ""),
}


class Sources:
    """Each method takes a dictionary's name in the recipe, or the id of one of its entries."""

    def __init__(self, manifest: Manifest) -> None:
        self._names, self._addresses = dict(SOURCE_NAMES), {}
        for record in manifest.dictionaries:
            name, self._addresses[record.name] = _DICTIONARIES.get(record.kind, ("", ""))
            year = "".join(re.findall(r"\b\d{4}\b", record.version)[:1])
            self._names[record.name] = name.format(year=year).rstrip(", ") or record.credit or record.name

    def name(self, source: str) -> str:
        dictionary = source.partition(":")[0]
        return self._names.get(dictionary, dictionary)

    def address(self, source: str, spelling: str) -> str:
        """Empty for a source that has no page for a word."""
        return self._addresses.get(source.partition(":")[0], "").format(quote(spelling, safe=""))
