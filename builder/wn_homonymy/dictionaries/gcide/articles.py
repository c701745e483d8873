"""One printed article: its head, its senses and the derivatives run on at its end."""

import re
from dataclasses import dataclass, replace

from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.etymology import Mention
from wn_homonymy.dictionaries.gcide.greek import romanise
from wn_homonymy.dictionaries.gcide.markup import decode, spelling
from wn_homonymy.dictionaries.gcide.notation import POS
from wn_homonymy.dictionaries.gcide.senses import (
    BRACKETS,
    SOURCE,
    TOPIC,
    Sense,
    read_senses,
    topic_labels,
    usage_labels,
)
from wn_homonymy.dictionaries.gcide.volume import RUN_ON

_GRAMMAR = (
    r"(?:n|v|vb|t|i|a|adj|adv|pl|sing|p|pr|imp|pres|pret|prop|prep|conj|interj|pron|fem|f|m|masc|obs|compar"
    r"|superl|pers|pref|suff|prenom|inf|ind|etc|E|L|F|Gr|It)\."
    r"|(?:n|adj|adv|v|or|and|[123](?:st|d))(?=[,;]? [&\[{]|[,;]? \w+\.|,?\n)|&|collectively|rarely"
    r"|(?<=or )auxiliary"
)
# The pieces that a head is made of. What follows the last of them is the first sense.
_HEAD_PIECE = re.compile(
    r"[\s,;.:]{0,80}+(?:"
    r"(?P<headword>[^\\\[\]()]{0,80}+\\[^\\]{1,200}\\)"
    rf"|(?P<note>{BRACKETS})"
    r"|(?P<unclosed>\[[^\[\]]{1,600}?\.(?=\n))"
    r"|(?P<aside>\((?![a-h]\))(?:[^()]|\([^()]{0,60}\)){0,400}+\))"
    rf"|(?P<grammar>{_GRAMMAR})"
    r"|(?P<inflected>(?:of|from) \{[^{}]{1,60}\})"
    r"|(?P<plural>\{[^{}]{1,60}\}))"
)
# Prose about a plural, which runs up to the etymology or to the first numbered sense.
_PLURAL_REMARK = re.compile(
    r"(?:[ ,;.]{0,9}+(?=\w)|[ ,;]{0,9}+\n {3}(?=[a-z]))(?:[^\[\]\n]|\n(?!\n| {3}1\. )){1,240}+"
    rf"(?={BRACKETS}|\n {{3}}1\. )"
)
_NOT_ETYMOLOGY = re.compile(
    r"(?:imp|pret|pres|p\. ?pr?|pl|sing|[Cc]ompar|[Ss]uperl)\b\.?(?! of)"
    r"|(?:Usually|Commonly|Chiefly|Generally|Mostly|Often|Only|Used|In)[a-z ,]{0,30} (?:pl|plural|sing)\b"
    r"|(?:Also |Sometimes |Formerly )?"
    r"(?:[Ww]ritten|[Ss]pel[lt]|[Pp]ronounced|[Cc]alled also)"
    r"|(?:Eng\.|U\. ?S\.|Arch\.|British|[a-z]+nominal)$"
)
_USAGE_FILLERS = {"or", "and", "of", "in", "all", "the", "its", "senses"}
_FIRST_SENSE_AHEAD = re.compile(r"[\s.,;]{0,20}\n(?:\n| {3}\d{1,2}\.)")
_NAMES_A_THING = re.compile(r"An? (?!term|word|form|variant|corruption|contraction|\w+ (?:form|spelling))")
_ACCENTED_ETYMON = re.compile(r"(?<=\. )[a-z]{0,12}+[^\W\x00-\x7f]\w{4,20}+(?=[,;])")
_GREEK_MARKS = re.compile(r"[`^]|(?<= )['\"](?=[a-z]+[`^])|√ ?\d*\.?")


@dataclass(frozen=True, slots=True)
class RunOn:
    wordform: str
    pos: tuple[Pos, ...]
    senses: tuple[Sense, ...]
    labels: frozenset[str]


@dataclass(frozen=True, slots=True)
class Article:
    grammar: str  # as printed: "v. t. & i."
    pos: tuple[Pos, ...]
    etymology: str
    senses: tuple[Sense, ...]
    is_original: bool  # in the 1913 edition, whose order means something
    is_from_wordnet: bool


def read_article(printed: str) -> Article:
    text = decode(printed)
    grammar, etymologies, labels = list[str](), list[str](), frozenset[str]()
    end, inflected = 0, None
    while piece := _next_piece(text, end, "pl." in grammar and not etymologies):
        content = " ".join(piece[piece.lastgroup or 0].split())
        match piece.lastgroup:
            case "grammar" if inflected:  # in "from Walk, v. i." it describes the other word
                inflected = replace(inflected, hint=f"{inflected.hint} {content}")
            case "grammar":
                grammar.append(content)
            case "inflected" if grammar:
                inflected = Mention(spelling(content.partition("{")[2][:-1]).lower(), hint=",")
            case "aside" if topic := TOPIC.fullmatch(content):
                labels |= topic_labels(topic[1]) if _is_topic(topic[1]) else set()
            case "note" | "unclosed":
                note = content.removeprefix("[").removesuffix("]")
                if SOURCE.match(content):
                    break
                if _is_usage(note):
                    labels |= usage_labels(note)
                elif not _NOT_ETYMOLOGY.match(note):
                    etymologies.append(note)
        end = piece.end()
        if _FIRST_SENSE_AHEAD.match(text, end, end + 30):
            break
    body = text[end:].lstrip(".,;: ")
    labels |= {"obsolete"} if "obs." in grammar else set()
    senses = tuple(read_senses(body, labels))
    if inflected:
        if inflected.hint == "," and not {"pl.", "compar.", "superl."} & set(grammar):
            inflected = replace(inflected, hint=", v.")
        etymologies.append(f"From {{{inflected.wordform}}}{inflected.hint.rstrip(',')}")
        if not senses and {"a.", "n."} & set(grammar):  # "Walking, a. & n. from Walk"
            senses = (Sense("1", inflected.wordform, labels, inflected),)
    sources = SOURCE.findall(text)
    etymology = romanise(" ".join(etymologies) or _first_sense_etymology(body))
    return Article(
        grammar=" ".join(grammar),
        pos=_article_pos(grammar, text, senses),
        etymology=_part_glosses(" ".join(_GREEK_MARKS.sub("", etymology).split()), senses),
        senses=senses,
        is_original=not sources or any("1913 Webster" in source for source in sources),
        is_from_wordnet=set(sources) == {"[WordNet 1.5]"},
    )


def read_run_on(printed: str, wordform: str) -> RunOn:
    """The derivative `wordform`, which the volume's index has found in this article."""
    found = next(run_on for run_on in RUN_ON.finditer(printed) if spelling(run_on[1]).lower() == wordform)
    rest = re.split(rf"{RUN_ON.pattern}|\n\n", printed[found.end() :], maxsplit=1)[0]
    article = read_article(f"\\-\\{rest}.")
    notes = re.findall(BRACKETS, rest)
    labels = frozenset(label for note in notes for label in usage_labels(note))
    return RunOn(wordform, article.pos, article.senses, labels)


def parts_of_speech(grammar: str) -> tuple[Pos, ...]:
    named = [POS[word] for word in re.findall(r"\w+", grammar) if word in POS]
    if not named and re.search(r"p\. pr?\.|compar\.|superl\.", grammar):
        return ("a",)
    return tuple(dict.fromkeys(named or (["n"] if grammar == "pl." else [])))


def _next_piece(text: str, start: int, may_discuss_plural: bool) -> re.Match[str] | None:
    if piece := _HEAD_PIECE.match(text, start):
        return piece
    remark = _PLURAL_REMARK.match(text, start) if may_discuss_plural else None
    if not remark:
        return None
    if remark[1] is None:  # nothing but the remark stands before the first sense
        return remark if "{" in remark[0] else None
    note = " ".join(remark[1].split())
    ends_a_definition = SOURCE.match(f"[{note}]") or usage_labels(note) or _NOT_ETYMOLOGY.match(note)
    return None if ends_a_definition or not remark[0].rstrip().endswith(".") else remark


def _part_glosses(etymology: str, senses: tuple[Sense, ...]) -> str:
    """Restores the space lost in "AS. mōdmind", if *mōd* is cited again and *mind* is in the definition."""

    def part(fused: re.Match[str]) -> str:
        cited = set(re.findall(r"\w+", etymology))
        defining = set(re.findall(r"\w+", senses[0].text.lower()))
        cuts = ((fused[0][:cut], fused[0][cut:]) for cut in range(2, len(fused[0]) - 3))
        return next(
            (f"{form} {gloss}" for form, gloss in cuts if form in cited and gloss in defining), fused[0]
        )

    return _ACCENTED_ETYMON.sub(part, etymology) if senses and "+" not in etymology else etymology


def _article_pos(grammar: list[str], text: str, senses: tuple[Sense, ...]) -> tuple[Pos, ...]:
    if grammar == ["a."] and senses and all(_NAMES_A_THING.match(sense.text) for sense in senses):
        return ("n",)  # "a." is a common misprint for "n."
    if set(grammar) - {"etc.", "or"}:
        return parts_of_speech(" ".join(grammar))
    if text.startswith("Un"):  # the bare list of adjectives under the prefix
        return ("a",)
    return ("v",) if senses and senses[0].text.lower().startswith("to ") else ("n",)


def _is_topic(aside: str) -> bool:
    """Tells "(Zool.)" from a pronunciation."""
    return aside[0].isupper() and not re.search(r'["*`]', aside)


def _is_usage(note: str) -> bool:
    """Tells "Prov. Eng." from "Prov. E. paddy", which cites a word."""
    cited = set(re.findall(r"\b[a-z]\w+", note)) - _USAGE_FILLERS
    return bool(usage_labels(note)) and all(usage_labels(word) for word in cited)


def _first_sense_etymology(body: str) -> str:
    opening = re.match(rf"\s{{0,20}}1\. (?:\([^()]{{1,40}}\) )?{BRACKETS}", body)
    note = " ".join(opening[1].split()) if opening else ""
    return "" if _is_usage(note) or _NOT_ETYMOLOGY.match(note) or SOURCE.match(f"[{note}]") else note
