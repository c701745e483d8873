"""The gate for a whole release: its manifest, its tables, each LMF and RDF file, and that they all agree."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.sense import Base
from wn_homonymy.emit.lmf import extension_id
from wn_homonymy.gate import lmf
from wn_homonymy.gate.agreement import Agreement
from wn_homonymy.gate.lmf_reader import read_extension
from wn_homonymy.gate.rdf import check_and_read_rdf
from wn_homonymy.gate.rules import outcome, unreadable
from wn_homonymy.gate.tables import check_tables
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.memory import collector_paused

RULES = {
    "REL001": "the manifest can be read",
    "REL002": "no path in the manifest leads out of its folder",
    "REL003": "each file is there, with the checksum in the manifest",
    "REL004": "the manifest lists the tables and every LMF and RDF file",
}

_MANIFEST = "manifest.json"
_LMF, _RDF = "lmf/*.tar.xz", "rdf/*.gz"


def check_release(folder: Path, bases: Sequence[Base] = ()) -> Report:
    """Run every check. A wordnet that is not among `bases` is taken from the release's own outline of it."""
    try:
        release = Release(folder)
    except (InputError, OSError) as error:
        return unreadable(RULES, _MANIFEST, error)
    with collector_paused():
        tables = check_tables(release)
    report = outcome(RULES, _MANIFEST, manifest_faults(release)) + tables
    agreement = Agreement(release, bases, tables_pass=not tables.findings)

    variant = release.manifest.variant
    packages = {f"{extension_id(lexicon, variant)}.tar.xz": lexicon for lexicon in release.lexicons}
    for path in _files(folder, _LMF):
        base = agreement.base(packages.get(path.name))
        found, grouping = check_and_read_lmf(path, base)
        report += found + agreement.compare(path, base, grouping)

    dumps = {f"{lexicon.slug}-{variant}": lexicon for lexicon in release.lexicons}
    for path in _files(folder, _RDF):
        found, grouping = check_and_read_rdf(path)
        base = agreement.base(dumps.get(path.with_suffix("").stem))
        report += found + agreement.compare(path, base, grouping)
    return report


def _escapes(folder: Path, name: str) -> bool:
    return (
        "\0" in name
        or Path(name).is_absolute()
        or not (folder / name).resolve().is_relative_to(folder.resolve())
    )


def _files(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.is_file())


def manifest_faults(release: Release) -> Iterator[Finding]:
    manifest, folder = release.manifest, release.folder
    for top, digests in (folder, manifest.files), (release.records, manifest.inputs):
        for name, digest in digests.items():
            if _escapes(top, name):
                yield Finding("REL002", _MANIFEST, name, "leads out of the release, and was not opened")
            elif not (top / name).is_file():
                yield Finding("REL003", name, "file", "is missing; restore it or build again")
            elif file_digest(top / name) != digest:
                yield Finding(
                    "REL003", name, "file", "has changed since the build; restore it or build again"
                )
    present = (path.relative_to(folder).as_posix() for path in (*_files(folder, _LMF), *_files(folder, _RDF)))
    for name in {"layer.tsv", "lemmas.tsv", *present} - manifest.files.keys():
        yield Finding("REL004", _MANIFEST, name, "has no checksum here; build again, or move the file away")


@collector_paused()
def check_and_read_lmf(path: Path, base: Base | None) -> tuple[Report, dict[str, str] | None]:
    try:
        extension = read_extension(path)
    except InputError as error:
        return unreadable(lmf.RULES, path.name, error), None
    return lmf.check_extension(extension, base), extension.grouping
