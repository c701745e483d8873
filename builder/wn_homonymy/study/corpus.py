"""Where each sense occurs in a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wn_homonymy.paths import data_folder
from wn_homonymy.reading.corpora import RAGANATO_TEXT, read_tokens, semcor_under
from wn_homonymy.support.errors import HomonymyError, InputError


class Occurrence(NamedTuple):
    sentence: tuple[str, ...]
    position: int

    def split(self, reach: int) -> tuple[str, str, str]:
        """Up to `reach` tokens before the target, the target, and up to `reach` tokens after it."""
        before = self.sentence[max(0, self.position - reach) : self.position]
        after = self.sentence[self.position + 1 : self.position + 1 + reach]
        return _as_text(before), _as_text([self.sentence[self.position]]), _as_text(after)


def _as_text(tokens: Iterable[str]) -> str:
    return " ".join(" ".join(tokens).replace("_", " ").replace("``", '"').replace("''", '"').split())


@dataclass(frozen=True)
class Corpus:
    name: str
    occurrences: Mapping[str, Sequence[Occurrence]]  # by sense key


def read_corpus(path: Path | str | None = None, keys: Path | str | None = None) -> Corpus:
    """NLTK's SemCor, wherever NLTK keeps it or at `path`; or a Raganato XML file and its key file.

    A token with several sense keys is left out, since its senses may lie in different groups.
    """
    path = Path(path) if path else _installed_semcor()
    occurrences = defaultdict(list)
    for token in read_tokens(path, Path(keys) if keys else None):
        if len(token.keys) == 1 and not token.is_name and token.sentence[token.position].strip("_ \t\r\n"):
            occurrences[token.keys[0]].append(Occurrence(token.sentence, token.position))
    if not occurrences:
        raise InputError(path, "has no sense-tagged word; is it SemCor or a corpus in Raganato's format?")
    is_semcor = not keys and path.suffix.lower() != ".xml"
    return Corpus("SemCor" if is_semcor else path.name.removesuffix(RAGANATO_TEXT), dict(occurrences))


def _installed_semcor() -> Path:
    import nltk

    named = [folder / "nltk_data"] if (folder := data_folder()) else []
    for folder in (*named, *map(Path, nltk.data.path)):
        if found := semcor_under(folder):
            return found
    raise HomonymyError(
        "SemCor is not on this machine. Get it with `python -m nltk.downloader semcor`, "
        "set NLTK_DATA or WN_HOMONYMY_DATA, or name a corpus with --corpus."
    )
