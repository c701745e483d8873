"""The gate for whatever a path holds: a release, a dump or an LMF extension."""

from contextlib import suppress
from pathlib import Path

from wn_homonymy.core.finding import Report
from wn_homonymy.core.sense import Base
from wn_homonymy.emit.triples import FORMATS, rdf_suffix
from wn_homonymy.gate import lmf
from wn_homonymy.gate.lmf_reader import read_extension
from wn_homonymy.gate.rdf import check_rdf
from wn_homonymy.gate.release import check_release
from wn_homonymy.gate.rules import unreadable
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets import installed_english, read_base

_LMF_SUFFIXES = {".xml", ".lmf", ".tar", ".tgz"}


def check_path(path: Path, wordnet: str | Path | None = None) -> Report:
    """`wordnet` names the base of an LMF file, or one of a release's, as `read_base` takes it."""
    if not path.exists():
        raise InputError(path, "no such file or folder")
    if path.is_file() and rdf_suffix(path) in FORMATS:
        return check_rdf(path)
    if path.is_file() and not _LMF_SUFFIXES & {suffix.lower() for suffix in path.suffixes}:
        kinds = f"a release's folder, RDF ({', '.join(FORMATS)}, each also .gz) or WN-LMF (.xml, .tar.xz)"
        raise InputError(path, f"is not what the gate checks; name {kinds}")
    named = read_base(wordnet) if wordnet else None
    if path.is_dir():
        return check_release(path, [named] if named else [])
    try:
        extension = read_extension(path)
    except InputError as error:
        return unreadable(lmf.RULES, path.name, error)
    return lmf.check_extension(extension, named or _base_at_hand(extension.extends))


def _base_at_hand(specifier: str) -> Base | None:
    if specifier in {lexicon.specifier for lexicon in installed_english()}:
        return read_base(specifier)
    with suppress(HomonymyError):
        return Release().base(specifier) if specifier else None
    return None
