"""Sense-tagged corpora: SemCor as NLTK ships it, and any other in the format of Raganato et al. (2017)."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from wn_homonymy.paths import data_folder
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.progress import progress
from wn_homonymy.support.user_tables import read_text

_SEMCOR_PLACES = ("corpora/semcor", "corpora/semcor.zip", "semcor", "semcor.zip")
_RAGANATO_TEXT, _RAGANATO_KEYS = ".data.xml", ".gold.key.txt"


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
    if not path.exists():
        raise InputError(path, "no such corpus; name a Raganato .xml file, or SemCor's folder or .zip")
    if keys or path.suffix.lower() == ".xml":
        name, tagged = path.name.removesuffix(_RAGANATO_TEXT), _raganato(path, Path(keys or _keys_of(path)))
    else:
        name, tagged = "SemCor", _semcor(_semcor_under(path) or path)
    occurrences = defaultdict(list)
    for key, occurrence in tagged:
        if occurrence.sentence[occurrence.position].strip("_ \t\r\n"):
            occurrences[key].append(occurrence)
    if not occurrences:
        raise InputError(path, "has no sense-tagged word; is it SemCor or a corpus in Raganato's format?")
    return Corpus(name, dict(occurrences))


def _installed_semcor() -> Path:
    import nltk

    named = [folder / "nltk_data"] if (folder := data_folder()) else []
    for folder in (*named, *map(Path, nltk.data.path)):
        if found := _semcor_under(folder):
            return found
    raise HomonymyError(
        "SemCor is not on this machine. Get it with `python -m nltk.downloader semcor`, "
        "set NLTK_DATA or WN_HOMONYMY_DATA, or name a corpus with --corpus."
    )


def _semcor_under(folder: Path) -> Path | None:
    return next((folder / place for place in _SEMCOR_PLACES if (folder / place).exists()), None)


def _semcor(path: Path) -> Iterator[tuple[str, Occurrence]]:
    """NLTK's own reader would drop the sense keys, or need NLTK's WordNet to look them up."""
    file: Path | zipfile.Path = path
    try:
        root = path if path.is_dir() else zipfile.Path(path, "semcor/")
        tagged = (folder / "tagfiles" for folder in root.iterdir() if folder.name.startswith("brown"))
        files = [each for folder in tagged for each in folder.iterdir() if each.suffix == ".xml"]
        for file in progress(sorted(files, key=str), "Reading SemCor"):
            for _, sentence in etree.iterparse(file.open("rb"), tag="s", resolve_entities=False):
                tokens = list(sentence.iter("wf", "punc"))
                words = tuple(token.text or "" for token in tokens)
                for position, token in enumerate(tokens):
                    # With `pn`, the token is a name, tagged only with its class: person, group or place.
                    if (sense := token.get("lexsn")) and ";" not in sense and "pn" not in token.attrib:
                        yield f"{token.get('lemma')}%{sense}", Occurrence(words, position)
    except (*DAMAGE, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise InputError(str(file), f"is not NLTK's SemCor, or is damaged ({error})") from error


def _keys_of(path: Path) -> Path:
    keys = path.with_name(path.name.removesuffix(_RAGANATO_TEXT).removesuffix(".xml") + _RAGANATO_KEYS)
    if not keys.is_file():
        raise InputError(path, f"has no key file {keys.name} beside it; name one with --keys")
    return keys


def _read_keys(path: Path) -> dict[str, set[str]]:
    answers = defaultdict(set)
    for number, line in enumerate(read_text(path).text.splitlines(), 1):
        if (fields := line.split()) and not line.startswith("#"):
            if len(fields) < 2 or not all("%" in key for key in fields[1:]):
                raise InputError(path, "expected an instance's id, then its sense keys", number)
            answers[fields[0]].update(fields[1:])
    if not answers:
        raise InputError(path, "has no sense keys")
    return answers


def _raganato(path: Path, keys: Path) -> Iterator[tuple[str, Occurrence]]:
    answers = _read_keys(keys)
    try:
        for _, sentence in etree.iterparse(str(path), tag="sentence", resolve_entities=False):
            tokens = list(sentence.iterchildren("wf", "instance"))
            words = tuple(token.text or "" for token in tokens)
            for position, token in enumerate(tokens):
                if len(found := answers.pop(token.get("id", ""), ())) == 1:
                    yield next(iter(found)), Occurrence(words, position)
            sentence.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"is not well-formed XML: {error.msg}", error.lineno) from error
    if answers:
        cause = f"tags {len(answers):,} instances that {path.name} lacks, such as {next(iter(answers))}"
        raise InputError(keys, f"{cause}. Is it another corpus's key file?")
