"""The gate for whatever a path holds: a release, a dump or an LMF extension."""

from collections.abc import Callable
from pathlib import Path

from wn_homonymy.core.finding import Report
from wn_homonymy.emit.triples import FORMATS, rdf_suffix
from wn_homonymy.gate.lmf import check_lmf
from wn_homonymy.gate.rdf import check_rdf
from wn_homonymy.gate.release import check_release
from wn_homonymy.release.wordnet import find_wordnet
from wn_homonymy.support.errors import InputError

_LMF_SUFFIXES = {".xml", ".lmf", ".tar", ".tgz"}


def check_path(
    path: Path, wordnet: str | Path | None = None, find_dtd: Callable[[], Path | None] = lambda: None
) -> Report:
    """`wordnet` names the base of an LMF file, or one of a release's. `find_dtd` is called only for LMF."""
    if not path.exists():
        raise InputError(path, "no such file or folder")
    if path.is_file() and rdf_suffix(path) in FORMATS:
        return check_rdf(path)[0]
    if path.is_file() and not _LMF_SUFFIXES & {suffix.lower() for suffix in path.suffixes}:
        kinds = f"a release's folder, RDF ({', '.join(FORMATS)}, each also .gz) or WN-LMF (.xml, .tar.xz)"
        raise InputError(path, f"is not what the gate checks; name {kinds}")
    base = find_wordnet(wordnet).base if wordnet else None
    if path.is_file():
        return check_lmf(path, base, find_dtd())[0]
    return check_release(path, [base] if base else [], find_dtd() if (path / "lmf").is_dir() else None)
