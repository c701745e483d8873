"""The dictionary file, cut into articles and indexed by wordform without parsing them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.dictionaries.compressed import open_compressed
from wn_homonymy.dictionaries.gcide.markup import spelling
from wn_homonymy.errors import InputError

FILE_NAME = "gcide.dict.dz"
LARGEST_TEXT = 400 * 2**20  # bytes unpacked: ten times GCIDE 0.48
LONGEST_ARTICLE = 100_000  # characters; the rest is not read. GCIDE's longest is a fifth of it

_ARTICLE_START = re.compile(r"\n\n(?=[^\s\\][^\\\n]{0,200}\s\\)")
HEADWORD = re.compile(r"\\([^\\]{1,200})\\")
_ALSO_WRITTEN = re.compile(r"\[(?:Written\s+also|Also\s+(?:spelled|written))\s+\{([^{}]{1,60})\}")
RUN_ON = re.compile(
    r"(?:--|(?<=adv)\.)\s{1,60}\{([^{}]{1,60})\}(?=,?\s{0,60}(?:\([^()]{0,60}\),?\s{0,60})?(?:n|a|adj|adv|v)\.)"
)


@dataclass(frozen=True, slots=True)
class Volume:
    articles: list[str]
    headwords: dict[str, list[int]]  # lower-case wordform -> the articles that it heads
    run_ons: dict[str, list[int]]  # lower-case wordform -> the articles at whose end it is listed


def read_volume(path: Path) -> Volume:
    file = path / FILE_NAME if path.is_dir() else path
    articles = [text[:LONGEST_ARTICLE] for text in _ARTICLE_START.split("\n\n" + _unpack(file))[1:]]
    if not any("[1913 Webster]" in text for text in articles):
        raise InputError(file, f"holds no GCIDE entries; give {FILE_NAME} from Debian's dict-gcide")
    headwords, run_ons, respellings = defaultdict(list), defaultdict(list), defaultdict(list)
    for place, text in enumerate(articles):
        for wordform in {headword.lower() for headword in headwords_of(text)}:
            headwords[wordform].append(place)
        for wordform in {spelling(printed).lower() for printed in RUN_ON.findall(text)}:
            run_ons[wordform].append(place)
        for wordform in {spelling(printed).lower() for printed in _ALSO_WRITTEN.findall(text)}:
            respellings[wordform].append(place)
    # A spelling such as "colour" shares the articles that mention it, unless it has some of its own.
    return Volume(articles, {**respellings, **headwords}, dict(run_ons))


def headwords_of(article: str) -> list[str]:
    """The spellings that head an article, in their printed case."""
    first, _, rest = article.partition("\\")
    variants = HEADWORD.findall(rest.partition("\\")[2].partition("\n\n")[0])
    return [first.strip(), *map(spelling, variants)]


def _unpack(file: Path) -> str:
    with open_compressed(file) as stream:  # dictzip is gzip with an index in its header
        data = stream.read(LARGEST_TEXT + 1)
    if len(data) > LARGEST_TEXT:
        raise InputError(file, f"unpacks to more than the limit of {LARGEST_TEXT // 2**20} MB")
    return data.decode("latin-1")
