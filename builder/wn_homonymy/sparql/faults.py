"""Where and why a query does not parse, in words."""

import re
from collections.abc import Callable
from itertools import islice

from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.sparql.limits import QueryError

_FLAGS = re.IGNORECASE | re.ASCII
_UPDATE = re.compile(
    r"(?:\s|#[^\n]*+|(?:prefix|base)[^>]*+>)*+(insert|delete|load|clear|drop|create|copy|move|add|with)\b",
    _FLAGS,
)
# Strings, IRIs, comments and variables are matched only to be passed over.
_PREFIXED = re.compile(
    r"""(?P<quote>'{3}|"{3}|['"])(?:\\.|(?!(?P=quote)).)*+(?P=quote)?|<[^\s<>]*+>|#[^\n]*+|(?:[?$@]|_:)\w*+"""
    r"|(?P<declared>(?i:prefix)\s+)?(?P<prefix>[^\W\d_][\w.-]*+|)(?P<colon>:)[\w:-]*+|[\w-]++",
    re.DOTALL,
)
_EXPECTED = re.compile(r"error at (\d+):(\d+): expected (?:one of )?(.*)", re.DOTALL)
_KEYWORD, _IN_WORDS = re.compile(r"[A-Z][A-Z_\d]+"), re.compile(r"[A-Za-z]\S* \S")
_PADDING = " " * 16  # longer than any keyword
_QUOTED = 60  # characters on each side of the place


def malformed(text: str, syntax_error: Callable[[str], SyntaxError | None]) -> QueryError:
    if update := _UPDATE.match(text):
        return QueryError(f"The dataset is read-only, so {update[1].upper()} is not supported.")
    place, cause = _missing_prefix(text) or _first_fault(text, syntax_error)
    if place is None:
        return QueryError(f"The query is not valid SPARQL: {cause}")
    line, before = text.count("\n", 0, place) + 1, text[:place].rpartition("\n")[2]
    left, right = before[-_QUOTED:], text[place:].partition("\n")[0][:_QUOTED]
    quoted = "".join(c if c.isprintable() else " " for c in left + right).rstrip()
    return QueryError(
        f"The query is not valid SPARQL at line {line}, column {len(before) + 1}: {cause}\n"
        f"  {quoted}\n  {' ' * len(left)}^"
    )


def _missing_prefix(text: str) -> tuple[int, str] | None:
    known = set(PREFIXES)
    for name in _PREFIXED.finditer(text):
        if name["declared"]:
            known.add(name["prefix"])
        elif name["colon"] and name["prefix"] not in known:
            prefix = name["prefix"]
            return (
                name.start(),
                f"the prefix {prefix}: is not declared. Add a line PREFIX {prefix}: <its IRI>.",
            )
    return None


def _first_fault(text: str, syntax_error: Callable[[str], SyntaxError | None]) -> tuple[int | None, str]:
    """The parser reports the farthest place that it read, and reads a keyword's length before it compares.

    So it is asked about a copy with wide gaps, where that cannot carry it into the next word.
    """
    spaced = re.sub(r"\s+|[{}]|,(?=\s)|$", lambda gap: _PADDING + gap[0], text)
    error = syntax_error(spaced)
    if not (found := _EXPECTED.fullmatch(str(error))):
        return None, " ".join(str(error or "it cannot be parsed.").split())
    expected = " ".join(found[3].split()).split(", ")
    causes = [f"{item}." for item in expected if _IN_WORDS.match(item)]
    *lines, last = spaced.split("\n")[: int(found[1])]
    overshoot = min((len(item) for item in expected if _KEYWORD.fullmatch(item)), default=0)
    read = "".join(lines) + last[: max(int(found[2]) - 1 - overshoot, 0)]
    if rest := next(islice(re.finditer(r"\S", text), len("".join(read.split())), None), None):
        return rest.start(), " ".join(causes) or "this is not expected here."
    return (None, " ".join(causes)) if causes else (len(text.rstrip()), "it ends too soon.")
