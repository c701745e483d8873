"""Sense-tagged corpora: SemCor as NLTK ships it, and any other in the format of Raganato et al. (2017)."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from wn_homonymy.reading.notations import parse
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.progress import progress
from wn_homonymy.support.text import counted
from wn_homonymy.support.user_tables import MAX_BYTES, read_text

RAGANATO_TEXT, _RAGANATO_KEYS = ".data.xml", ".gold.key.txt"
_SEMCOR_PLACES = ("corpora/semcor", "corpora/semcor.zip", "semcor", "semcor.zip")


class Token(NamedTuple):
    """A word with a sense tag."""

    id: str
    sentence: tuple[str, ...]
    position: int
    lemma: str
    keys: tuple[str, ...]
    is_name: bool = False  # SemCor tags a name only with its class: person, group or place


def read_tokens(path: Path, keys: Path | None = None) -> Iterator[Token]:
    """From SemCor's folder, its .zip or one of its files; or from a Raganato XML file and its key file."""
    if not path.exists():
        raise InputError(path, "no such corpus; name a Raganato .xml file, or SemCor's folder or .zip")
    if not keys and path.suffix.lower() != ".xml":
        return _semcor(semcor_under(path) or path)
    try:
        _, root = next(etree.iterparse(str(path), events=("start",), resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise _not_xml(path, error) from error
    if root.tag not in ("contextfile", "corpus"):
        raise InputError(path, f"is XML with the root <{root.tag}>, so neither SemCor nor a Raganato corpus")
    return _semcor(path) if root.tag == "contextfile" else _raganato(path, keys or keys_beside(path))


def semcor_under(folder: Path) -> Path | None:
    return next((folder / place for place in _SEMCOR_PLACES if (folder / place).exists()), None)


def keys_beside(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(RAGANATO_TEXT).removesuffix(".xml") + _RAGANATO_KEYS)


def _semcor(path: Path) -> Iterator[Token]:
    """NLTK's own reader would drop the sense keys, or need NLTK's WordNet to look them up."""
    file: Path | zipfile.Path = path
    try:
        for file in progress(_semcor_files(path), "Reading SemCor"):
            with file.open("rb") as stream:
                sentences = etree.iterparse(stream, tag="s", resolve_entities=False)
                for number, (_, sentence) in enumerate(sentences, 1):
                    tokens = list(sentence.iter("wf", "punc"))
                    words = tuple(token.text or "" for token in tokens)
                    for place, token in enumerate(tokens):
                        if (senses := token.get("lexsn")) and (lemma := token.get("lemma")):
                            keys = tuple(f"{lemma}%{sense}" for sense in senses.split(";"))
                            id = f"{file.name.removesuffix('.xml')}.s{number}.t{place}"
                            yield Token(id, words, place, lemma, keys, "pn" in token.attrib)
    except (*DAMAGE, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise InputError(str(file), f"is not NLTK's SemCor, or is damaged ({error})") from error


def _semcor_files(path: Path) -> list[Path | zipfile.Path]:
    if path.suffix.lower() == ".xml":
        return [path]
    root: Path | zipfile.Path = path
    if not path.is_dir():
        archive = zipfile.ZipFile(path)
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(path, f"unpacks to over the limit of {MAX_BYTES >> 20} MB")
        root = zipfile.Path(archive, "semcor/")
    tagged = (folder / "tagfiles" for folder in root.iterdir() if folder.name.startswith("brown"))
    return sorted((each for folder in tagged for each in folder.iterdir() if each.suffix == ".xml"), key=str)


def _read_keys(path: Path) -> dict[str, list[str]]:
    answers: dict[str, list[str]] = defaultdict(list)
    for number, line in enumerate(read_text(path).text.splitlines(), 1):
        if (fields := line.split()) and not line.startswith("#"):
            if len(fields) < 2 or not all("%" in key or parse(key) for key in fields[1:]):
                raise InputError(path, "expected an instance's id, then its sense keys", number)
            answers[fields[0]] += fields[1:]
    if not answers:
        raise InputError(path, "has no sense keys")
    return answers


def _raganato(path: Path, keys: Path) -> Iterator[Token]:
    if not keys.is_file():
        raise InputError(path, f"has no key file {keys.name} beside it; name one with --keys")
    answers = _read_keys(keys)
    try:
        for _, sentence in etree.iterparse(str(path), tag="sentence", resolve_entities=False):
            tokens = list(sentence.iterchildren("wf", "instance"))
            words = tuple(token.text or "" for token in tokens)
            for place, token in enumerate(tokens):
                if found := answers.pop(id := token.get("id", ""), None):
                    yield Token(
                        id, words, place, token.get("lemma", words[place]), tuple(dict.fromkeys(found))
                    )
            sentence.clear()
    except etree.XMLSyntaxError as error:
        raise _not_xml(path, error) from error
    if answers:
        cause = (
            f"tags {counted(len(answers), 'instance')} that {path.name} lacks, such as {next(iter(answers))}"
        )
        raise InputError(keys, f"{cause}. Is it another corpus's key file?")


def _not_xml(path: Path, error: etree.XMLSyntaxError) -> InputError:
    return InputError(path, f"is not well-formed XML: {error.msg}", error.lineno)
