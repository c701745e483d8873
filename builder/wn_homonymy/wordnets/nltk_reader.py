"""NLTK's WordNet reader on any folder, with none of NLTK's own data."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError
from wn.constants import LEXICOGRAPHER_FILES

from wn_homonymy.support.errors import InputError

# What NLTK lets through when a line is cut short or a pointer leads nowhere.
_DAMAGE = (WordNetError, ValueError, LookupError, AttributeError, AssertionError, RuntimeError, StopIteration)


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def open(self, file: str) -> Any:
        if file == "lexnames" and not Path(self.root.path, file).is_file():  # Debian leaves it out
            return io.StringIO("".join(f"{n} {name} 0\n" for name, n in LEXICOGRAPHER_FILES.items()))
        return super().open(file)

    def map_wn(self, version: str = "") -> None:
        """The mapping serves only other languages, and would need NLTK's own copy of WordNet."""


@contextmanager
def open_wndb(folder: Path) -> Iterator[Any]:
    root = str(folder.resolve())
    nltk.data.path.append(root)  # NLTK reads no folder that is not listed here
    try:
        with warnings.catch_warnings(action="ignore"):
            yield _Reader(root, None)
    except _DAMAGE as error:
        raise InputError(folder, f"a WNDB file is cut short or damaged ({error!r})") from error
    finally:
        nltk.data.path.remove(root)
