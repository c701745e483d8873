"""The dictionary file, cut into articles and indexed by wordform without parsing them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.dictionaries.gcide.markup import spelling
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError

FILE_NAME = "gcide.dict.dz"
LARGEST_TEXT = 400 * 2**20  # bytes unpacked: ten times GCIDE 0.48
LONGEST_ARTICLE = 100_000  # characters; the rest is not read. GCIDE's longest is a fifth of it

_ARTICLE_START = re.compile(r"\n\n(?=[^\s\\][^\\\n]{0,200}\s\\)")
HEADWORD = re.compile(r"\\([^\\]{1,200})\\")
_ALSO_WRITTEN = re.compile(r"\[(?:Written\s+also|Also\s+(?:spelled|written))\s+\{([^{}]{1,60})\}")
_BEFORE_GRAMMAR = r"\}(?=,?\s{0,60}(?:\([^()]{0,60}\),?\s{0,60})?(?:n|a|adj|adv|v)\.)"
_MAY_RUN_ON = re.compile(_BEFORE_GRAMMAR)  # far quicker to look for than RUN_ON
RUN_ON = re.compile(r"(?:--|(?<=adv)\.)\s{1,60}\{([^{}]{1,60})" + _BEFORE_GRAMMAR)
_MOST_CATCHWORDS = 8
# A misprinted headword, and the right one. The article is known by the phrases that it lists.
_MISPRINTS = {"Bard": "Bark"}


@dataclass(frozen=True, slots=True)
class Volume:
    articles: list[str]
    heads: list[list[str]]  # the spellings that head each article, in their printed case
    headwords: dict[str, list[int]]  # lower-case wordform -> the articles that it heads
    run_ons: dict[str, list[int]]  # lower-case wordform -> the articles at whose end it is listed
    strays: frozenset[tuple[str, int]]  # a wordform, and an article that is filed under it by mistake


def read_volume(path: Path) -> Volume:
    file = path / FILE_NAME if path.is_dir() else path
    articles = [text[:LONGEST_ARTICLE] for text in _ARTICLE_START.split("\n\n" + _unpack(file))[1:]]
    if not any("[1913 Webster]" in text for text in articles):
        raise InputError(file, f"holds no GCIDE entries; give {FILE_NAME} from Debian's dict-gcide")
    heads = [_headwords_of(text) for text in articles]
    articles = list(map(_without_catchwords, articles, [*heads[1:], []]))
    headwords, run_ons, respellings = defaultdict(list), defaultdict(list), defaultdict(list)
    strays, refiled = set(), []
    for place, (text, spellings) in enumerate(zip(articles, heads, strict=True)):
        for wordform in {headword.lower() for headword in spellings}:
            headwords[wordform].append(place)
            if _ends_a_phrase(wordform, spellings[0]):
                strays.add((wordform, place))
        if (misprint := _MISPRINTS.get(spellings[0])) and f"{{{misprint} " in text:
            strays.add((spellings[0].lower(), place))
            refiled.append((misprint.lower(), place))
            heads[place] = [misprint]
        if _MAY_RUN_ON.search(text):
            for wordform in {spelling(printed).lower() for printed in RUN_ON.findall(text)}:
                run_ons[wordform].append(place)
        for wordform in {spelling(printed).lower() for printed in _ALSO_WRITTEN.findall(text)}:
            respellings[wordform].append(place)
    for wordform, place in refiled:
        headwords[wordform].append(place)
    # A spelling such as "colour" shares the articles that mention it, unless it has some of its own.
    return Volume(articles, heads, {**respellings, **headwords}, dict(run_ons), frozenset(strays))


def _without_catchwords(article: str, next_headwords: list[str]) -> str:
    """An article with several headwords leaves some of them at the end of the one before."""
    text = article.rstrip()
    if text.endswith(("]", ".")):
        return article
    for _ in next_headwords[:_MOST_CATCHWORDS]:
        text = text.removesuffix(next((word for word in next_headwords if text.endswith(f" {word}")), ""))
        text = text.rstrip()
    return text


def _ends_a_phrase(wordform: str, first_headword: str) -> bool:
    """The head "Consolation game, match, race" names three phrases, and neither *match* nor *race*."""
    return " " in first_headword and " " not in wordform and wordform[:1] != first_headword[0].lower()


def _headwords_of(article: str) -> list[str]:
    first, _, rest = article.partition("\\")
    variants = HEADWORD.findall(rest.partition("\\")[2].partition("\n\n")[0])
    return [first.strip(), *map(spelling, variants)]


def _unpack(file: Path) -> str:
    with open_compressed(file) as stream:  # dictzip is gzip with an index in its header
        data = stream.read(LARGEST_TEXT + 1)
    if len(data) > LARGEST_TEXT:
        raise InputError(file, f"unpacks to more than the limit of {LARGEST_TEXT // 2**20} MB")
    return data.decode("latin-1")
