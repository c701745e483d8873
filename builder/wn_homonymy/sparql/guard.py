"""Refuse queries that name anything outside the store, before the engine sees them.

pyoxigraph runs `SERVICE` and cannot be told not to, and a second parser might disagree with its own. So its
own parser is asked, about a copy in which every "service" and "from" is misspelt. Strings, IRIs, names and
comments stay valid when misspelt; a keyword does not. The copy has no `SERVICE`, so trying it is safe.
"""

import random
import re

from pyoxigraph import Store

from wn_homonymy.core.manifest import DEFAULT_BASE_IRI
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.sparql.limits import QueryError

OWN_DATASET = "is not supported: queries read this dataset alone. Use GRAPH for a named graph."
_FLAGS = re.IGNORECASE | re.ASCII
# These only choose the words of a refusal.
_UPDATE = re.compile(
    r"(?:\s|#[^\n]*+|(?:prefix|base)[^>]*+>)*+(insert|delete|load|clear|drop|create|copy|move|add|with)\b",
    _FLAGS,
)
_SERVICE = re.compile(r"service(\s*silent)?", _FLAGS)
_EXPECTED = re.compile(r"(error at \d+:\d+): expected (?:one of )?(.*)")
_IN_WORDS = re.compile(r"[A-Za-z]\S* \S")
# SPARQL lets a parser read \u0053 as S anywhere.
_ESCAPE = re.compile(r"\\\\|\\(?:u|U0000)00([46][1-9A-Fa-f]|[57][0-9Aa])")


def check_query(text: str) -> None:
    """Raise a `QueryError` unless `text` is a valid query that reads the store alone."""
    plain = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], text)
    if not any(word in plain.lower() for word in ("service", "from")):
        return
    without_service = _misspell(plain, "service")
    if (error := _syntax_error(_misspell(without_service, "from"))) is None:
        return
    if _syntax_error(without_service) is None:
        raise QueryError(f"FROM {OWN_DATASET}")
    if _syntax_error(_misspell(_SERVICE.sub("GRAPH", plain), "service")) is None:
        raise QueryError("SERVICE is not supported: nothing is ever fetched for a query.")
    raise malformed(text, error)


def malformed(text: str, error: SyntaxError) -> QueryError:
    if update := _UPDATE.match(text):
        return QueryError(f"The dataset is read-only, so {update[1].upper()} is not supported.")
    return QueryError(f"The query is not valid SPARQL: {_in_brief(error)}")


def _in_brief(error: SyntaxError) -> str:
    """The place, and any cause in words. The tokens expected are those of the parser's longest attempt.

    They mislead (`selct` "expected CONSTRUCT"), and run to several lines of character ranges.
    """
    message = " ".join(str(error).split())
    if not (found := _EXPECTED.fullmatch(message)):
        return message
    causes = (f" {item}." for item in found[2].split(", ") if _IN_WORDS.match(item))
    return f"{found[1]} (line:column) or a little before.{''.join(causes)}"


def _misspell(text: str, keyword: str) -> str:
    """Length, case and the first letter (which may end an escape) are kept, and no two names become one."""
    folded, chance = text.lower(), random.Random(0)
    for _ in range(100):
        if (stand_in := keyword[0] + "".join(chance.choices("jkqwxz", k=len(keyword) - 1))) not in folded:
            break
    else:
        raise QueryError(f"The query could not be checked for {keyword.upper()}.")

    def in_same_case(found: re.Match[str]) -> str:
        return "".join(b.upper() if a.isupper() else b for a, b in zip(found[0], stand_in, strict=True))

    return re.sub(keyword, in_same_case, text, flags=_FLAGS)


def _syntax_error(text: str) -> SyntaxError | None:
    try:
        Store().query(text, base_iri=DEFAULT_BASE_IRI, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    except RuntimeError:  # it parsed, and then failed as the real query may
        pass
    return None
