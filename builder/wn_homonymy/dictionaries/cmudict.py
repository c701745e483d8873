"""The CMU Pronouncing Dictionary: a line such as `lead(2) L IY1 D` for each American pronunciation."""

import re
from collections.abc import Set
from pathlib import Path

from wn_homonymy.core.sounds import from_arpabet, tidy
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError

PARSER_VERSION = 2
MAX_BYTES = 64 << 20  # unpacked; the real file has 3.6 MB

_LINE = re.compile(r"(\S+?)(?:\(\d+\))?((?:[ \t]+[A-Z]{1,2}[012]?){1,100})\s*(?:#.*)?")


def read_cmudict(path: Path, wanted: Set[str]) -> dict[str, tuple[str, ...]]:
    """The wanted wordforms' pronunciations, in IPA and in the file's order."""
    with open_compressed(path) as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(path, f"unpacks to more than the limit of {MAX_BYTES >> 20} MB")
    sounds: dict[str, list[str]] = {}
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not (text := line.decode(errors="replace").strip()) or text.startswith(";;;"):
            continue
        if not (match := _LINE.fullmatch(text)):
            raise InputError(path, "is not a word and its sounds in ARPAbet, as in `bank B AE1 NG K`", number)
        # A form with no stress is a weak one, as in "I c'n go". WordNet's senses are never said so.
        if (wordform := match[1].lower().replace("_", " ")) in wanted and "1" in match[2]:
            try:
                sounds.setdefault(wordform, []).append(from_arpabet(match[2]))
            except KeyError as error:
                raise InputError(
                    path, f"{error} is not an ARPAbet consonant, or vowel with stress", number
                ) from None
    return {wordform: tidy(sounds[wordform]) for wordform in sorted(sounds)}
