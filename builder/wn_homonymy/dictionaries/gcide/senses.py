"""The senses of an article, without quotations, notes, synonyms, phrases or sources."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.etymology import Mention
from wn_homonymy.dictionaries.gcide.markup import spelling
from wn_homonymy.dictionaries.gcide.notation import POS, USAGE_LABELS

BRACKETS = r"\[((?:[^\[\]]++|\[[^\[\]]{0,40}\])*+)\]"
SOURCE = re.compile(
    r"\[\+?(?:1913 Webster|Webster 1913|WordNet|PJC|Century Dict|(?:AS|RDH|GG|RP)\])[^\[\]]{0,60}\]?"
)
TOPIC = re.compile(r"\(([A-Za-z][^()]{1,40})\)[ .,:]*")

_NUMBER = re.compile(r" {3}\d{1,2}\.(?: +|$)(?:\d\.? (?=[A-Za-z(]))?")
_LETTER = re.compile(r" {0,7}\(([a-z])\)(?: +|$)")
_NO_SENSE = re.compile(r" {3}(?:Note|Syn|Usage)\b")
_BRACKETS = re.compile(BRACKETS)
_PLURAL = re.compile(r"(?:pl|sing)\. (?:\{[^{}]{1,40}\}[.,]? ?)?")
# An example, a quotation, its author, a run-on derivative or a pointer: whichever comes first ends the sense.
_TAIL = re.compile(
    r"""[;,:.!?)-](?: [aA]s,|(?<=;) as (?:in )?(?:an?|the|to) |(?<![,-]) "|"""
    r"(?<=-)-(?:[A-Z\d]| \{| See | Cf\.)"
    r"|(?<!,) \(?(?:See|Cf\.|Compare|Also See:|Antonym:|Narrower terms?:) | (?:-- )?see (?:also )?\{)"
)
_POINTER = re.compile(r"(?:See|(?:The s|[Ss])ame as|see) (?:(\d)\w\w? )?(?:and \d\w\w? )?\{([^{}]{1,60})\}")
_LINK = r"(?i:hence|specifically|specif\.?|especially|esp\.?|fig\.?|figuratively|also|as|in particular)"
_LEAD_IN = re.compile(rf"{_LINK}(?:[,:]+ ?|$)")
_LEAD_OUT = re.compile(rf"[;,.] {_LINK}[,:]*$")
_OTHER_POS = re.compile(r" -- (n|a|adv|v)\.(?: [ti]\.)? ")
_MARKUP = re.compile(r"[{}\[\]]")
_HAS_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(frozen=True, slots=True)
class Sense:
    id: str  # `5`, or `5a` for a subsense
    text: str
    labels: frozenset[str]
    pointer: Mention | None  # where the whole definition is "See X" or "Same as X"
    pos: Pos | None = None  # where it is not the article's


def read_senses(body: str, head_labels: frozenset[str]) -> Iterator[Sense]:
    for number, (lead, *subsenses) in enumerate(_sense_texts(body), 1):
        lead, *conversions = _OTHER_POS.split(lead)
        sense = _sense(str(number), lead, head_labels)
        if sense.text:
            yield sense
        for count, (pos, text) in enumerate(zip(conversions[::2], conversions[1::2], strict=True), 1):
            if (converted := _sense(f"{number}-{count}", text, head_labels)).text:
                yield replace(converted, pos=POS[pos])
        for letter, text in zip("abcdefghijklmnopqrstuvwxyz", subsenses, strict=False):
            if (subsense := _sense(f"{number}{letter}", text, sense.labels)).text:
                yield subsense


@lru_cache(maxsize=4096)
def usage_labels(note: str) -> frozenset[str]:
    """The labels of a bracketed note such as "Obs. or Prov. Eng."; none for any other bracket."""
    if len(note) > 45 or "{" in note or note.startswith(("Cf.", "From", "See")):
        return frozenset()
    return frozenset(label for label, pattern in USAGE_LABELS.items() if pattern.search(note))


def _sense_texts(body: str) -> list[list[str]]:
    """For each sense, its own text and then its subsenses'. Only layout tells them from the rest."""
    senses: list[list[list[str]]] = [[[]]]
    reading, takes_subsenses, after_blank = True, True, False
    for line in body.split("\n"):
        if not line.strip():
            after_blank = True
            continue
        if number := _NUMBER.match(line):
            senses.append([[]])
            line, reading, takes_subsenses = line[number.end() :], True, True
        elif (after_blank or (not reading and line[3:4].isupper())) and not _LETTER.match(line):
            at_margin = not line.startswith("    ")
            is_phrase = line.startswith("   {")
            opens_article = len(senses) == 1 and not "".join(senses[0][0]).strip()
            reading = opens_article and at_margin and not is_phrase and not _NO_SENSE.match(line)
            takes_subsenses = takes_subsenses and not is_phrase
        if takes_subsenses and (letter := _LETTER.match(line)):
            senses[-1].append([])
            line, reading = line[letter.end() :], True
        if reading:
            source = SOURCE.search(line)
            senses[-1][-1].append(line[: source.end()] if source else line)
            reading = not source
        after_blank = False
    texts = [[" ".join(" ".join(lines).split()) for lines in sense] for sense in senses]
    return texts if len(texts) == 1 or SOURCE.sub("", "".join(texts[0])).strip(" .,;") else texts[1:]


def _sense(sense_id: str, printed: str, inherited: frozenset[str]) -> Sense:
    labels = set(inherited)
    for note in _BRACKETS.findall(printed.partition("-- {")[0]):
        labels |= {"wordnet"} if note.startswith("WordNet 1") else usage_labels(note)
    text = " ".join(_BRACKETS.sub(" ", printed).split()).lstrip(".,;: ")
    while opening := TOPIC.match(text) or _PLURAL.match(text) or _LEAD_IN.match(text):
        if opening.re is TOPIC:
            labels |= topic_labels(opening[1])
        text = text[opening.end() :]
    if pointer := _POINTER.match(text):
        wordform = spelling(pointer[2]).lower()
        hint = re.split(r"[;{\"]|--", text[pointer.end() :][:60])[0]
        mention = Mention(wordform, int(pointer[1] or 0), hint)
        return Sense(sense_id, wordform, frozenset(labels), mention)
    if text.startswith(("See ", "--", '"')):
        text = ""
    if tail := _TAIL.search(text):
        text = text[: tail.start() + tail[0].startswith(")")]
    text = _MARKUP.sub("", text).replace("; -- ", "; ").replace(", -- ", ", ").replace(" -- ", "; ")
    text = _LEAD_OUT.sub("", text.strip(" .,;-")).strip(" .,;:-").replace(" ;", ";").replace(" ,", ",")
    return Sense(sense_id, text if _HAS_WORD.search(text) else "", frozenset(labels), None)


@lru_cache(maxsize=4096)
def topic_labels(note: str) -> frozenset[str]:
    """Both "Zoöl." and "Zool." are the label `zool`; "Anat. & Bot." is two."""
    topics = (spelling(topic).replace(".", "").lower() for topic in re.split(r"[&,]| and ", note))
    return frozenset(filter(None, topics))
