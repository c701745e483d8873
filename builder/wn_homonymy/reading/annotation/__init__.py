"""Adds lemmas to a user's table or key file, and leaves the rest of it byte for byte."""

from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.reading.annotation.key_file import annotate_key_file, count_id_fields
from wn_homonymy.reading.annotation.keys import Miss, Missed, Tagger
from wn_homonymy.reading.annotation.table import annotate_table, find_layout
from wn_homonymy.reading.api import Homonymy, load
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import write_whole
from wn_homonymy.support.user_tables import read_text

__all__ = ["NEW_COLUMN", "Annotated", "Miss", "Missed", "annotate"]

NEW_COLUMN = "etymological_lemma"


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
    name: str = NEW_COLUMN,
    replace: bool = False,
) -> Annotated:
    """Add lemmas to a CSV, TSV or key file, and write the result to `out` if it is given.

    `column` is the name or number of a table's column of sense keys, and `name` that of the new column.
    `replace` puts a key file's lemmas in place of its keys, which is what a scorer needs.
    """
    path = Path(file)
    source = read_text(path)
    if replace and out and Path(out).exists() and path.samefile(out):
        raise InputError(
            path, "would lose its sense keys if they were replaced in place. Write to another file."
        )
    tagger = Tagger(layer or load())
    layout = find_layout(path, source.text, column)
    id_fields = count_id_fields(source.text)
    # Lines of `id<TAB>key`, with no header, fit both kinds. Then the file's name decides.
    named_table = path.suffix.lower() in (".csv", ".tsv") and not replace
    if layout and (column or named_table or not layout.may_be_key_file or id_fields is None):
        if replace:
            raise InputError(path, "is a table, which gets a new column. --replace is for key files.")
        text, is_key_file = annotate_table(path, source.text, layout, name, tagger), False
    elif id_fields is not None:
        text, is_key_file = annotate_key_file(source.text, id_fields, tagger, replace=replace), True
    else:
        cause = "has no column of sense keys, such as bank%1:14:00::, and no lines of an id followed by keys"
        raise InputError(path, cause)
    try:
        content = source.encode(text)
    except UnicodeEncodeError as error:
        raise InputError(path, f"is in {source.encoding}, which cannot spell {name!r}") from error
    if out:
        try:
            is_pipe = Path(out).exists() and not Path(out).is_file()
            (Path.write_bytes if is_pipe else write_whole)(Path(out), content)
        except OSError as error:
            raise InputError(out, f"cannot be written: {error.strerror}") from error
    missed = tagger.missed()
    return Annotated(content, is_key_file, tagger.keys, tagger.keys - sum(x.count for x in missed), missed)
