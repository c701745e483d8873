"""The articles of one wordform: which belong together, and which of them a pointer means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from wn_homonymy.dictionaries.etymology import Mention
from wn_homonymy.dictionaries.etymology_terms import FUNCTION_WORDS
from wn_homonymy.dictionaries.gcide.articles import Article, read_article
from wn_homonymy.dictionaries.gcide.notation import POS
from wn_homonymy.dictionaries.gcide.volume import Volume

SAME_PAGE = 30  # articles: a variant spelling that is filed further off is no neighbour
MOST_HOMOGRAPHS = 100  # of one wordform; the rest are not read. GCIDE's most is 11

_NAMES_SOMETHING = re.compile(
    r"An? (?:native|inhabitant)\b|Of or (?:pertaining|belonging) to [A-Z]|The \w+ month of|The language of"
    r"|An? (?:country|city|empire|kingdom) (?:in|of)\b"
)
_SAME_WORD = re.compile(r"\b(From|See) the (noun|verb|adjective)\b(?! ?[{a-z])\.?")
_ORDINAL_ENDINGS = {1: "st", 2: "d", 3: "d"}
_POS_HINT = re.compile(r",? \(?(?:(v\. ?[ti])|(n|v|a|adj|adv))\.")


@dataclass(frozen=True, slots=True)
class Homograph:
    id: str
    place: int
    article: Article
    etymology: str
    ordinal: int  # 2 for the entry that the 1913 edition calls "2d Bank"; 0 for one that it lacks
    continues: str = ""
    root: str = ""  # the entry at which its chain of `continues` ends


def read_homographs(volume: Volume, wordform: str) -> tuple[Homograph, ...]:
    """The entries that `wordform` heads, less proper names and strays, which leave a gap in the numbers."""
    places = volume.headwords.get(wordform, [])[:MOST_HOMOGRAPHS]
    home = [place for place in places if volume.heads[place][0].lower() == wordform]
    found, counted = [], 0
    for place, number in sorted((place, number) for number, place in enumerate(places, 1)):
        if (wordform, place) in volume.strays:
            continue
        article, spellings = read_article(volume.articles[place]), volume.heads[place]
        counts = article.is_original and any(abs(place - other) <= 1 for other in home or places)
        counted += counts
        # Capitals mean nothing in the editions of 1913, but acronyms and WordNet's entries keep their case.
        keeps_case = article.is_from_wordnet or (len(wordform) > 1 and wordform.upper() in spellings)
        if wordform in spellings or not (keeps_case or re.match(r"pr(?:op)?\. ", article.grammar)):
            etymology = _with_word_named(wordform, article.etymology) or _respelling(wordform, article)
            found.append(
                Homograph(f"{wordform}:{number}", place, article, etymology, counted if counts else 0)
            )
    common = [homograph for homograph in found if not _is_name(homograph.article)]
    return _link(common if any(homograph.etymology for homograph in common) else found)


def _is_name(article: Article) -> bool:
    return bool(article.senses) and all(_NAMES_SOMETHING.match(sense.text) for sense in article.senses)


def _with_word_named(wordform: str, etymology: str) -> str:
    """Under *flower*, "From the noun" is "From Flower, n."."""
    return _SAME_WORD.sub(lambda said: f"{said[1]} {{{wordform}}}, {said[2][0]}.", etymology)


def _respelling(wordform: str, article: Article) -> str:
    """An article that says only "See Lye" under *lie* is another spelling of that word."""
    pointer = article.senses[0].pointer if len(article.senses) == 1 else None
    if (
        pointer
        and " " not in pointer.wordform
        and SequenceMatcher(None, wordform, pointer.wordform).ratio() > 0.6
    ):
        ordinal = (
            f"{pointer.ordinal}{_ORDINAL_ENDINGS.get(pointer.ordinal, 'th')} " if pointer.ordinal else ""
        )
        return f"See {ordinal}{{{pointer.wordform}}}{pointer.hint}"
    return ""


def _link(homographs: list[Homograph]) -> tuple[Homograph, ...]:
    linked: dict[str, Homograph] = {}
    host = None
    for homograph in homographs:
        if homograph.article.is_original or homograph.etymology:
            if host and _follows_on(homograph, host):
                linked[homograph.id] = replace(homograph, continues=host.id, root=host.root)
            else:
                linked[homograph.id] = replace(homograph, root=homograph.id)
            host = linked[homograph.id] if homograph.article.is_original else host
    # Later additions were filed anywhere among their homographs: they join only a word that has no rival.
    roots = {homograph.root for homograph in linked.values()} or {first.id for first in homographs[:1]}
    for homograph in homographs:
        if homograph.id not in linked:
            root = min(roots) if len(roots) == 1 else homograph.id
            linked[homograph.id] = replace(
                homograph, continues="" if root == homograph.id else root, root=root
            )
    return tuple(linked[homograph.id] for homograph in homographs)


def _follows_on(homograph: Homograph, host: Homograph) -> bool:
    # A noun straight after a noun would have been one more sense, had the editors thought it the same word.
    repeats = homograph.article.grammar == host.article.grammar and "v" not in host.article.pos
    # A signpost such as "imp. of Bind" or "See Lye" is followed by no word of its own but a participle.
    is_signpost = all(sense.pointer for sense in host.article.senses) and "a" not in homograph.article.pos
    return not (homograph.etymology or repeats or is_signpost) and homograph.place - host.place <= SAME_PAGE


def find_meant(mention: Mention, homographs: Sequence[Homograph], place: int) -> Homograph | None:
    """The entry that a mention in the article at `place` points to, if the text makes that plain."""
    for homograph in homographs:
        if mention.ordinal and homograph.ordinal == mention.ordinal and homograph.place != place:
            return homograph
    originals = [homograph for homograph in homographs if homograph.article.is_original]
    own = next((homograph for homograph in homographs if homograph.place == place), None)
    others = [h for h in originals or homographs if h.article.senses and not (own and h.root == own.root)]
    candidates = _by_gloss(mention.hint, _by_grammar(mention.hint, others))
    if len({candidate.root for candidate in candidates}) == 1:
        return candidates[0]
    # "From Bank, n." under *bank* itself means the nearest one above.
    above = [candidate for candidate in candidates if candidate.place < place]
    return above[-1] if own and above and _POS_HINT.match(mention.hint) else None


def _by_grammar(hint: str, homographs: list[Homograph]) -> list[Homograph]:
    if not (said := _POS_HINT.match(hint)):
        return homographs
    same_pos = [homograph for homograph in homographs if POS[said[2] or "v"] in homograph.article.pos]
    exact = [
        homograph for homograph in same_pos if said[1] and f" {said[1][-1]}." in homograph.article.grammar
    ]
    return exact or same_pos or homographs


def _by_gloss(hint: str, homographs: list[Homograph]) -> list[Homograph]:
    """Those whose text best fits the gloss in "See Sound to fathom", an early match counting for more."""
    gloss = re.split(r"[.;:{(]|\b(?:and|cf)\b", _POS_HINT.sub("", hint, count=1))[0]
    stems = {word[:5] for word in re.findall(r"[a-z]{3,}", gloss) if word not in FUNCTION_WORDS}
    if not stems or len(homographs) < 2:
        return homographs
    pos = {"to": "v", "a": "n", "an": "n", "the": "n"}.get(gloss.strip(", ").partition(" ")[0])
    fitting = [homograph for homograph in homographs if pos in homograph.article.pos] or homographs
    fits = [_fit(stems, homograph) for homograph in fitting]
    return [homograph for homograph, fit in zip(fitting, fits, strict=True) if fit == max(fits)]


def _fit(stems: set[str], homograph: Homograph) -> float:
    texts = [sense.text for sense in homograph.article.senses]
    texts.insert(1, homograph.etymology)
    return sum(
        next((1 / rank for rank, text in enumerate(texts, 1) if re.search(rf"\b{stem}", text.lower())), 0)
        for stem in sorted(stems)
    )
