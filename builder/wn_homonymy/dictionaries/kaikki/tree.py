"""The template `etymon`, or `ety`: its arguments, and the tree that it draws above the prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wn_homonymy.core.entry import Formation
from wn_homonymy.dictionaries.kaikki.claims import (
    DESCENT,
    ENGLISH,
    FORMING,
    MIDDLE_ENGLISH,
    Claim,
    named_language,
    term_claims,
)

MOST_STEPS = 50  # of nested arguments or of a tree; the rest is not read

_OLD_TERM = re.compile(r"(?:([^<>]*)>)?([^<>]*)>[^<>]*")  # language>term>id, or term>id
_ROOT_BOX = re.compile(r"^ *PIE (?:word|root)\n *\*.*\n?", re.M)
_TITLE = "Etymology tree"
# A line is a language and a form, then perhaps its romanisation, its relation to the next, and a doubt.
_NODE = re.compile(r"(.*?)(?: \([^()]*\))?(l?bor\.|der\.|calq\.|influ\.|[ou]bor\.(?<=\)....\.))?(\?)?")


def argument_claims(arguments: Sequence[str]) -> Iterator[Claim]:
    """From keywords and their terms: `:bor`, `fr:zibe<ety:inh<la:zibum>>`."""
    arguments, language = [":from", *_in_new_syntax(arguments)], ENGLISH
    for _ in range(MOST_STEPS):
        starts = [place for place, argument in enumerate(arguments) if argument.startswith(":")]
        groups = (
            (arguments[start][1:], arguments[start + 1 : end])
            for start, end in pairwise([*starts, len(arguments)])
        )
        keyword, terms = next(((k, t) for k, t in groups if _is_parent(k) and any(t)), ("", []))
        claims = list(term_claims(name := _name(keyword), terms, language))
        words = [claim for claim in claims if not claim.is_affix]
        if language != ENGLISH:
            if name in FORMING and len(words) > 1:
                return  # the parts of a foreign compound are not steps
            claims = [claim._replace(is_beside=place > 0) for place, claim in enumerate(words)]
        is_guess = any("unc" in _brackets(text) for text in (keyword, *terms))
        yield from (claim._replace(is_guess=is_guess) for claim in claims)
        if not words or (language := words[0].language) == ENGLISH:
            return
        term = next((term for term in terms if words[0].form in term.partition("<")[0]), "")
        inner = next((text[4:].lstrip(":") for text in _brackets(term) if text.startswith("ety:")), "")
        doubts = [text for text in _brackets(inner) if text.strip("<>") == "unc"]
        terms = [text for text in _brackets(inner) if text not in doubts and not text.startswith("<")]
        arguments = [f":{_name(inner)}{'<unc>' * bool(doubts)}", *terms]


def _name(keyword: str) -> str:
    return keyword.partition("<")[0].strip().replace(" ", "-")


def _is_parent(keyword: str) -> bool:
    """As against an influence or a root."""
    return _name(keyword) in DESCENT or _name(keyword) in FORMING


def _brackets(text: str) -> list[str]:
    """What each outermost pair of angle brackets holds, up to any second keyword."""
    found, depth, start = [], 0, 0
    for mark in re.finditer("[<>:]", text):
        depth += {"<": 1, ">": -1, ":": 0}[mark[0]]
        if (mark[0], depth) == ("<", 1):
            start = mark.end()
        elif (mark[0], depth) == (">", 0):
            found.append(text[start : mark.start()])
        elif not depth and found:
            break
    return found


def _in_new_syntax(terms: Sequence[str]) -> Sequence[str]:
    """What is now written `:bor<unc>|fr:za<id:peg>`, older dumps have as `bor|unc|fr>za>peg`."""
    if not any(map(_OLD_TERM.fullmatch, terms)):
        return terms
    found, doubt = [], ""
    for term in filter(None, terms):
        if match := _OLD_TERM.fullmatch(term):
            found.append(f"{match[1] or ENGLISH}:{match[2]}{doubt}")
        elif term in ("unc", "conf"):
            doubt = "<unc>" if term == "unc" else ""
        else:
            found.append(f":{term}")
    return found


def split_tree(wordform: str, text: str) -> tuple[list[str], str]:
    """The tree's lines but for the word's own, and the prose around it."""
    lines = [line for line in _ROOT_BOX.sub("", text).split("\n") if '"keyword" :' not in line]  # leaked JSON
    if _TITLE not in lines:
        return [], "\n".join(lines).strip()
    start = lines.index(_TITLE)
    english = [n for n, line in enumerate(lines) if n > start and re.fullmatch("English [^.,]+", line)]
    end = max([n for n in english if lines[n] == f"English {wordform}"] or english or [start])
    return lines[start + 1 : end], "\n".join(lines[:start] + lines[end + 1 :]).strip()


def tree_claims(wordform: str, lines: Sequence[str]) -> Iterator[Claim]:
    """The branches are flattened, oldest first and unmarked. Only the last is read, while that is sure."""
    nodes = [_node(line) for line in reversed(lines[-MOST_STEPS:])]
    if nodes and nodes[0].language == ENGLISH:
        parts = [x for x in reversed(nodes) if x.language == ENGLISH and x.form.strip("-")[:3] in wordform]
        words = [part.form for part in parts if not part.is_affix]
        within = {x.form for x in parts for word in words if x.form.strip("-") in word != x.form}
        yield from (part for part in parts if part.form not in within)
        return
    for place, node in enumerate(nodes):
        if not node.language or node.is_affix or (place and not _may_lie_behind(node, nodes[place - 1])):
            return
        yield node


def _may_lie_behind(node: Claim, younger: Claim) -> bool:
    is_reconstructed = node.language.endswith("-pro") or not younger.language.endswith("-pro")
    return is_reconstructed and node.language not in (ENGLISH, MIDDLE_ENGLISH, younger.language)


def _node(line: str) -> Claim:
    """It has no language if it is only an influence, or stands for a branch that was drawn already."""
    match = _NODE.fullmatch(line[:200])
    words, relation = match[1].split() if match and match[2] != "influ." else [], match and match[2]
    for length in range(len(words), 0, -1):
        if match and (code := named_language(" ".join(words[:length]))):
            form = " ".join(words[length:])
            if relation == "lbor." and match.end(1) == match.start(2) and not code.startswith(("la", "grc")):
                form += "l"  # no space parts the two, and learned borrowings are from the classics
            formation = Formation.DERIVED if code == ENGLISH else Formation.TAKEN
            return Claim(formation, code, form, is_guess=bool(match[3]))
    return Claim(Formation.ABSENT, "")
