"""Adds lemmas to a user's table, key file or JSON, and leaves the rest of it byte for byte."""

import re
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.reading.annotation.json_file import LOOKS_LIKE_JSON, annotate_json
from wn_homonymy.reading.annotation.key_file import annotate_key_file, count_id_fields
from wn_homonymy.reading.annotation.table import Layout, annotate_table, find_layout
from wn_homonymy.reading.annotation.tagger import Missed, Tagger, opening
from wn_homonymy.reading.api import Homonymy, load
from wn_homonymy.reading.export import save, table_text
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.user_tables import Text, read_text

NEW_COLUMN = "etymological_lemma"
_KINDS = "a table (CSV, TSV or CoNLL), a key file, JSON, JSON Lines, or a SemCor or Raganato corpus"
# Kinds that could pass for a table or a key file: their suffixes, and a line that gives them away.
_REFUSED = {
    "YAML": (".yaml .yml", r"\A---\s*$| *(- +|[\w-]+: +)+\S{0,200}(%[1-5]:\d\d:|\.[nvasr]\.\d)\S*\s*$"),
    "TOML or INI": (".toml .ini", r"[\w.-]+ += +\S*%[1-5]:\d\d:"),
    "Markdown": (".md .markdown", r"\|? *:?---+:? *\|"),
    "XML or HTML": (".html .htm .rdf", r"\A\s*<[?!]?[A-Za-z][^\t,;|>]*>\s*(<|$)"),
    "RDF": (".ttl .nt", r"@prefix "),
}
_POS = dict(zip("12345", "nvara", strict=True))


@dataclass(frozen=True, slots=True)
class Annotated:
    content: bytes  # in the file's own encoding
    is_key_file: bool
    keys: int
    covered: int
    missed: tuple[Missed, ...]  # in the file's order


def annotate(
    file: Path | str,
    out: Path | str | None = None,
    *,
    layer: Homonymy | None = None,
    column: str | None = None,
    wordform: str | None = None,
    name: str = NEW_COLUMN,
    replace: bool = False,
    drop_stale: bool = False,
    keys: Path | str | None = None,
) -> Annotated:
    """Add lemmas to a file, and write the result to `out` if it is given. A corpus becomes a table.

    `column` and `wordform` say which columns or fields hold the senses and the words of synsets, and `name`
    names the new one. `replace` puts a key file's lemmas in place of its keys, which is what a scorer needs,
    and `drop_stale` then leaves out the stale ones. `keys` is a Raganato corpus's key file.
    """
    path = Path(file)
    is_corpus = bool(keys) or path.is_dir() or path.suffix.lower() in (".xml", ".zip")
    if out and Path(out).exists() and path.exists() and (replace or is_corpus) and path.samefile(out):
        raise InputError(path, "would lose its sense keys or its text. Write to another file.")
    if drop_stale and not replace:
        raise InputError(path, "keeps its stale keys unless they are replaced. Add --replace.")
    source = _corpus(path, Path(keys) if keys else None, out, replace) if is_corpus else read_text(path)
    text, is_key_file = source.text, False
    with collector_paused():
        tagger = Tagger(layer or load(), path, len(text))
        if LOOKS_LIKE_JSON.match(text) or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
            _require(not replace, path, "is JSON, which gets a new field. --replace is for key files.")
            text = annotate_json(text, column, wordform, name, tagger)
        else:
            _refuse_other_kinds(path, opening(text))
            kind = _table_or_key_file(path, text, column, bool(column or wordform), replace)
            if isinstance(kind, int):
                is_key_file = True
                text = annotate_key_file(text, kind, tagger, replace=replace, drop_stale=drop_stale)
            else:
                text = annotate_table(text, kind, wordform, name, tagger)
    try:
        content = source.encode(text)
    except UnicodeEncodeError as error:
        cause = (
            f"is in {source.encoding}, which cannot spell {error.object[error.start]!r}. Save it as UTF-8."
        )
        raise InputError(path, cause) from error
    if out:
        save(content, Path(out))
    missed = tagger.missed()
    return Annotated(content, is_key_file, tagger.keys, tagger.keys - sum(x.count for x in missed), missed)


def _table_or_key_file(
    path: Path, text: str, column: str | None, is_table: bool, replace: bool
) -> Layout | int:
    """A table's layout, or the number of a key file's id fields."""
    layout, id_fields = find_layout(path, text, column), count_id_fields(text)
    if layout and not replace:
        # Lines of `id key` fit both. A corpus has untagged tokens, or else the file's name decides.
        is_table |= layout.has_untagged or path.suffix.lower().startswith((".csv", ".tsv", ".conll"))
    if layout and (is_table or not layout.may_be_key_file or id_fields is None):
        _require(not replace, path, "is a table, which gets a new column. --replace is for key files.")
        return layout
    if id_fields is None:
        raise InputError(path, f"has no column of sense keys, such as bank%1:14:00::. Give {_KINDS}.")
    return id_fields


def _require(condition: object, path: Path, cause: str) -> None:
    if not condition:
        raise InputError(path, cause)


def _refuse_other_kinds(path: Path, sample: str) -> None:
    is_table = path.suffix.lower() in (".csv", ".tsv")  # whose cells may hold anything
    for kind, (suffixes, sign) in _REFUSED.items():
        if path.suffix.lower() in suffixes.split() or (
            not is_table and re.search(f"(?m)^(?:{sign})", sample)
        ):
            raise InputError(path, f"is {kind}, which cannot be annotated. Give {_KINDS}.")


def _corpus(path: Path, keys: Path | None, out: Path | str | None, as_key_file: bool) -> Text:
    from wn_homonymy.reading.corpora import keys_beside, read_tokens

    tokens = list(read_tokens(path, keys))
    _require(tokens, path, "has no sense-tagged word; is it SemCor or a corpus in Raganato's format?")
    is_over_keys = out and Path(out).resolve() == (keys or keys_beside(path.resolve())).resolve()
    _require(not is_over_keys, path, "would lose its key file. Write to another file.")
    if as_key_file:
        return Text("".join(f"{token.id} {' '.join(token.keys)}\n" for token in tokens), "utf_8")
    rows = (
        (
            x.id,
            x.sentence[x.position],
            x.lemma,
            _POS.get(x.keys[0].partition("%")[2][:1], ""),
            " ".join(x.keys),
        )
        for x in tokens
    )
    delimiter = "," if str(out).lower().endswith(".csv") else "\t"
    return Text(table_text(("id", "token", "lemma", "pos", "sense_key"), rows, delimiter), "utf_8")
