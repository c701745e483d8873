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
from wn_homonymy.sparql.faults import malformed
from wn_homonymy.sparql.limits import QueryError

OWN_DATASET = "is not supported: queries read this dataset alone. Use GRAPH for a named graph."
_FLAGS = re.IGNORECASE | re.ASCII
_SERVICE = re.compile(r"service(\s*silent)?", _FLAGS)  # only chooses the words of a refusal
# SPARQL lets a parser read \u0053 as S anywhere.
_ESCAPE = re.compile(r"\\\\|\\(?:u|U0000)00([46][1-9A-Fa-f]|[57][0-9Aa])")


def check_query(text: str) -> None:
    """Raise a `QueryError` unless `text` is a valid query that reads the store alone."""
    plain = _unescaped(text)
    if not any(word in plain.lower() for word in ("service", "from")):
        return
    without_service = _misspell(plain, "service")
    if _syntax_error(_misspell(without_service, "from")) is None:
        return
    if _syntax_error(without_service) is None:
        raise QueryError(f"FROM {OWN_DATASET}")
    if _syntax_error(_misspell(_SERVICE.sub("GRAPH", plain), "service")) is None:
        raise QueryError("SERVICE is not supported: nothing is ever fetched for a query.")
    raise syntax_fault(text)


def syntax_fault(text: str) -> QueryError:
    """Why a query does not parse. Only misspelt copies are tried to find out."""
    return malformed(_unescaped(text), lambda copy: _syntax_error(_misspell(copy, "service")))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], text)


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
