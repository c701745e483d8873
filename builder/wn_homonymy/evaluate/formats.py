"""The file formats that put senses into groups: the three published sets' own, and a plain table."""

import re
import unicodedata
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Literal

import msgspec

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.user_tables import read_table, read_text

Source = Literal["maudslay-teufel", "hauer-kondrak", "chainnet", "table"]

KEY_COLUMNS = ("sense_key", "wn_id")
GROUP_COLUMNS = ("group", "lemma")

_NUMBERED_SENSE = re.compile(r'"?([^\s#"]+#[nvar]#\d+)"?[\s,;]+"?(\w+)"?[\s,;]*')
_SENSE_KEY = re.compile(r"[^\s%]+%\d:\d\d:\d\d:[^\s:]*:\d*(@\w+)?")


def read_groups(path: Path, known_keys: Container[str]) -> tuple[Source, dict[str, str]]:
    """The file's format, and each sense's group under the file's own name for it. Unassigned is empty.

    A table's key must be well formed or one of `known_keys`, since a wordnet without keys uses its ids.
    """
    text = read_text(path).text
    source: Source
    if text.lstrip().startswith("{"):
        source, rows = "chainnet", _chainnet_rows(path, text)
    elif _NUMBERED_SENSE.match(text.lstrip()):
        source, rows = "hauer-kondrak", _numbered_rows(path, text)
    else:
        source, rows = _table_rows(path, known_keys)
    groups: dict[str, str] = {}
    for sense, group, line in rows:
        if groups.setdefault(sense, group) != group:
            raise InputError(path, f"{sense} is in two groups, {groups[sense]!r} and {group!r}", line)
    if not any(groups.values()):
        raise InputError(path, "puts no sense in a group")
    return source, groups


_Rows = Iterable[tuple[str, str, int | None]]  # sense, group and line


class _ChainNetWord(msgspec.Struct):
    clusters: list[list[str]]


class _ChainNet(msgspec.Struct):
    content: list[_ChainNetWord]


def _chainnet_rows(path: Path, text: str) -> _Rows:
    try:
        words = msgspec.json.decode(text, type=_ChainNet).content
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(path, f"is not ChainNet's homonymy file: {error}") from error
    for word in words:
        for number, cluster in enumerate(word.clusters, 1):
            yield from ((key, str(number), None) for key in cluster)


def _numbered_rows(path: Path, text: str) -> _Rows:
    for number, line in enumerate(text.splitlines(), 1):
        if match := _NUMBERED_SENSE.fullmatch(line.strip()):
            yield match[1], match[2], number
        elif line.strip():
            raise InputError(path, "expected a sense and its group, as in `bank#n#1<TAB>100`", number)


def _table_rows(path: Path, known_keys: Container[str]) -> tuple[Source, _Rows]:
    table = read_table(path, (), one_of=KEY_COLUMNS)
    key = next(column for column in KEY_COLUMNS if column in table.columns)
    group = next((column for column in GROUP_COLUMNS if column in table.columns), None)
    if group is None:
        cause = f"the header needs the column group or lemma. It has: {', '.join(table.columns)}"
        raise InputError(path, cause, table.header.line)
    rows = []
    for row in table.rows:
        sense = row[key] if row[key] in known_keys else _as_typed(row[key])
        if not (sense in known_keys or _SENSE_KEY.fullmatch(sense)):
            raise InputError(path, f"{row[key]!r} is not a sense key such as bank%1:17:01::", row.line)
        rows.append((sense, _as_typed(row[group]), row.line))
    source: Source = "maudslay-teufel" if "ox_id" in table.columns else "table"
    return source, rows


def _as_typed(cell: str) -> str:
    """Without what autocorrection adds: capitals, curly apostrophes and a closing full stop."""
    return as_typed(unicodedata.normalize("NFKC", cell)).removesuffix(".")
