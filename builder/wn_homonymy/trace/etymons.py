"""One node for each etymon, however the sources write it, and two for the homonyms of other languages.

A false meeting is a wrong fact, so steps that are spelt alike stay apart when their own ancestors differ.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, pairwise

from msgspec.structs import replace

from wn_homonymy.core.evidence import Rank
from wn_homonymy.core.lemma import Etymon
from wn_homonymy.languages import language
from wn_homonymy.trace.acyclic import Acyclic
from wn_homonymy.trace.chains import OLD_ENGLISH, bare_form, is_variety
from wn_homonymy.trace.choice import Origin, Step
from wn_homonymy.trace.forms import likeness, plain

Key = tuple[str, str]  # a language and a form, without what sources differ in

_LENGTH_MARKS = "\u0304\u0306\u0307"  # and the dot of Old English ċ and ġ
_ACCENT_IS_LENGTH = ("ang", "non", "osx", "goh", "gmh", "gml", "dum", "la")
# Sources cite a Latin verb by its infinitive or its first person, and a noun by either of two cases.
_LATIN_ENDINGS = {
    "are": ("o",), "ari": ("or",), "ere": ("o", "eo", "io"), "eri": ("eor",), "ire": ("io",), "iri": ("ior",),
    "ionem": ("io",), "tatem": ("tas",), "entem": ("ens",), "antem": ("ans",), "orem": ("or",),
}  # fmt: skip
_LATIN_ENDING = re.compile(f"(?<=..)({'|'.join(_LATIN_ENDINGS)})$")
_ANY_LATIN_ENDING = re.compile(f"(?<=..)({'|'.join(chain(_LATIN_ENDINGS, *_LATIN_ENDINGS.values()))})$")
_SAME_FORM = 0.7
_SHORT = 6  # letters: a form up to this long has a fair chance of being a homonym


@dataclass(eq=False)
class _Node:
    key: Key
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)  # languages and forms, by authority
    behind: set[Key] = field(default_factory=set)
    first_of: set[str] = field(default_factory=set)  # who has it as a first step
    tail: Sequence[tuple["_Node", Step]] = ()  # the longest line that a modern source gives behind it
    etymon: Etymon = field(init=False)


@dataclass(frozen=True, slots=True)
class Line:
    """A lemma's steps."""

    wordform: str  # of a lower-case lemma that has homonyms, and otherwise empty
    id: str
    origin: Origin


@cache
def _key(code: str, form: str) -> Key:
    code = next((stock for stock in ("la", "grc") if is_variety(code, stock)), code)
    if code == "grc":
        return code, plain(form).replace("y", "u").replace("gg", "ng") or form
    marks = _LENGTH_MARKS + ("\u0301\u0302\u0308" if code in _ACCENT_IS_LENGTH else "")
    letters = "".join(c for c in unicodedata.normalize("NFD", form.lower()) if c not in marks)
    if code == "la":
        letters = letters.replace("j", "i").replace("æ", "ae").replace("œ", "oe")
    return code, letters.replace("ð", "þ").replace("th", "þ") if code == "ang" else letters


@cache
def stem(code: str, form: str) -> Key:
    """The same for any two steps that could be one node."""
    code, form = _key(code, form)
    return code, _ANY_LATIN_ENDING.sub("", form) if code == "la" else form


def _latin_aliases(keys: Iterable[Key]) -> dict[Key, Key]:
    """*fundāre* and *fundere* both have *fundō*, so neither is matched with it."""
    forms = {form for code, form in keys if code == "la"}
    found = {}
    for form in forms:
        if ending := _LATIN_ENDING.search(form):
            others = [x for end in _LATIN_ENDINGS[ending[1]] if (x := form[: ending.start()] + end) in forms]
            if len(others) == 1:
                found[form] = others[0]
    claimed = Counter(found.values())
    return {("la", form): ("la", other) for form, other in found.items() if claimed[other] == 1}


def descents(lines: Sequence[Line]) -> dict[str, tuple[Etymon, ...]]:
    """Each lemma's descent, by its id."""
    aliases = _latin_aliases(
        {_key(x.language, bare_form(x.form)) for line in lines for x in line.origin.steps}
    )
    nodes: dict[Key, list[_Node]] = {}
    keyed = [(line, _keyed(line.origin.steps, aliases)) for line in lines]
    paths: list[list[_Node | None]] = [[None] * len(steps) for _, steps in keyed]
    # A step with ancestors shows which homonym it is. Those come first, and the others join them if they can.
    for is_last in (False, True):
        for (line, steps), path in zip(keyed, paths, strict=True):
            for place in range(len(steps) - 1, len(steps)) if is_last else range(len(steps) - 1):
                path[place] = _place(nodes, line, steps, place)
    routes = [
        [(node, step) for node, (_, step) in zip(path, steps, strict=True) if node]
        for (_, steps), path in zip(keyed, paths, strict=True)
    ]
    for line, route in zip(lines, routes, strict=True):
        for place, (node, _) in enumerate(route if line.origin.rank <= Rank.MODERN else ()):
            if node.key[1] and len(route) - place - 1 > len(node.tail):
                node.tail = route[place + 1 :]
    _name(nodes)
    graph, found = Acyclic(), {}
    for line, route in sorted(zip(lines, routes, strict=True), key=lambda pair: pair[0].origin.rank):
        found[line.id] = _descent(route if line.origin.rank == Rank.OWN_REVIEW else _extended(route), graph)
    return found


def _keyed(steps: Sequence[Step], aliases: Mapping[Key, Key]) -> list[tuple[Key, Step]]:
    """Late Latin *x* from Latin *x* is one step."""
    found: dict[Key, Step] = {}
    for written in steps:
        step = replace(written, form=bare_form(written.form))
        key = _key(step.language, step.form)
        found.setdefault(aliases.get(key, key), step)
    return list(found.items())


def _place(nodes: dict[Key, list[_Node]], line: Line, steps: Sequence[tuple[Key, Step]], place: int) -> _Node:
    key, step = steps[place]
    behind = [other for other, _ in steps[place + 1 : place + 9] if other[1]]
    known = nodes.setdefault(key, [])
    # Homonyms entered English as different words, and an Old English word has one heir.
    owner = "" if place else OLD_ENGLISH.upper() if step.language == OLD_ENGLISH else line.wordform
    fitting = [node for node in known if not node.behind.isdisjoint(behind)][:1] if behind else []
    if not fitting:
        fitting = [node for node in known if owner not in node.first_of and _may_be(node, step, behind)]
        if len(fitting) > 1:
            fitting = [node for node in fitting if (step.language, step.form) in node.spellings]
    if len(fitting) != 1:
        known.append(_Node(key))
    node = fitting[0] if len(fitting) == 1 else known[-1]
    node.behind.update(behind)
    rank = line.origin.rank
    node.spellings[step.language, step.form] += (
        10**6 if rank == Rank.OWN_REVIEW else 100 if rank <= Rank.MODERN else 1
    )
    if owner:
        node.first_of.add(owner)
    return node


def _may_be(node: _Node, step: Step, behind: Sequence[Key]) -> bool:
    """Whether a step that shares no ancestor with the node could still be the same word."""
    if not step.form:
        return step.language in (code for code, _ in node.spellings)
    is_short = len(node.key[1].strip("*-")) <= _SHORT
    if behind and node.behind and _is_other_line(behind, node.behind, is_short=is_short):
        return False
    ours = _lengths(step.form)
    return not is_short or not ours or all(_lengths(form) in (ours, ()) for _, form in node.spellings)


def _is_other_line(ours: Sequence[Key], theirs: Set[Key], *, is_short: bool) -> bool:
    """Sources skip different steps, and spell a reconstruction differently, without disagreeing."""
    if comparable := [(a, b) for code, a in ours for other, b in theirs if code == other]:
        return all(likeness(a, b) < _SAME_FORM for a, b in comparable)
    is_inherited = all(code.endswith("-pro") for code, _ in (*ours, *theirs))
    return is_short and not is_inherited


@cache
def _lengths(form: str) -> tuple[int, ...]:
    """The places of the long vowels, but for the ending's: *mālum* is not *malum*."""
    letters = re.findall(r"\w[\u0300-\u036f]*", unicodedata.normalize("NFD", form))
    return tuple(place for place, letter in enumerate(letters[:3]) if "\u0304" in letter)


def _name(nodes: Mapping[Key, Sequence[_Node]]) -> None:
    taken: Counter[str] = Counter()
    for node in (node for found in nodes.values() for node in found):
        (code, form), weight = max(node.spellings.items(), key=lambda x: (x[1], not x[0][1].isascii()))
        if weight < 10**6 and any(other != code for other, _ in node.spellings):
            code = node.key[0]  # Late Latin for one source and Latin for another
        id = f"{code}:{form}".replace(" ", "_") if form else code
        taken[id] += 1
        known = language(code)
        id = f"{id}#{taken[id]}" if form and taken[id] > 1 else id
        node.etymon = Etymon(known.name if known else code, form, id)


def _extended(route: list[tuple[_Node, Step]]) -> list[tuple[_Node, Step]]:
    """Go on from the last step as another word's descent does."""
    route, seen = list(route), {node for node, _ in route}
    while (tail := route[-1][0].tail) and seen.isdisjoint(node for node, _ in tail):
        route += tail
        seen.update(node for node, _ in tail)
    return route


def _descent(route: Sequence[tuple[_Node, Step]], graph: Acyclic) -> tuple[Etymon, ...]:
    named = [(place, node) for place, (node, _) in enumerate(route) if node.key[1]]
    end = next((place for (_, a), (place, b) in pairwise(named) if not graph.add(a, (b,))), len(route))
    return tuple(
        [Etymon(n.etymon.language, n.etymon.form, n.etymon.id, x.source, x.is_guess) for n, x in route[:end]]
    )
