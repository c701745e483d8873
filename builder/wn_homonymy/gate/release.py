"""The gate for a whole release: its manifest, its tables, each LMF and RDF file, and that they all agree."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.emit.lmf import extension_id
from wn_homonymy.gate.lmf import check_lmf
from wn_homonymy.gate.rdf import check_rdf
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
FILE_RULES = {"REL005": "it states the same grouping as the table"}

_MANIFEST = "manifest.json"
_LMF, _RDF = "lmf/*.tar.xz", "rdf/*.gz"


@collector_paused()
def check_release(folder: Path, bases: Sequence[Base] = ()) -> Report:
    """Run every check. A wordnet that is not among `bases` is taken from the release's own outline of it."""
    try:
        release = Release(folder, verify=False)
    except (InputError, OSError) as error:
        return unreadable(RULES, _MANIFEST, error)
    folder, tables = release.folder, check_tables(release)
    report = outcome(RULES, _MANIFEST, manifest_faults(release)) + tables
    given, variant = {base.lexicon.specifier: base for base in bases}, release.manifest.variant

    def base_of(lexicon: Lexicon | None) -> Base | None:
        with suppress(InputError, OSError):
            return (given.get(lexicon.specifier) or release.base(lexicon.specifier)) if lexicon else None
        return None

    def compare(path: Path, base: Base | None, stated: Mapping[str, str] | None) -> Report:
        if base is None:
            cause = "is not named after the release's variant and a wordnet that can be read from bases/"
            return outcome(FILE_RULES, path.name, [Finding("REL005", path.name, "file", cause)])
        if stated is None or tables.findings:
            why = "the file is unreadable" if stated is None else "the tables have faults"
            return outcome(FILE_RULES, path.name, [], {"REL005": why})
        return outcome(FILE_RULES, path.name, _differences(path.name, stated, release.project(base).grouping))

    packages = {f"{extension_id(lexicon, variant)}.tar.xz": lexicon for lexicon in release.lexicons}
    for path in _files(folder, _LMF):
        found, grouping = check_lmf(path, base := base_of(packages.get(path.name)))
        report += found + compare(path, base, grouping)
    dumps = {f"{lexicon.slug}-{variant}": lexicon for lexicon in release.lexicons}
    for path in _files(folder, _RDF):
        found, grouping = check_rdf(path)
        report += found + compare(path, base_of(dumps.get(path.with_suffix("").stem)), grouping)
    return report


def _differences(file: str, stated: Mapping[str, str], table: Mapping[str, str]) -> Iterator[Finding]:
    for sense in stated.keys() | table.keys():
        if stated.get(sense) != table.get(sense):
            here, there = stated.get(sense) or "no lemma", table.get(sense, "no lemma")
            yield Finding("REL005", file, sense, f"is in {here} here, and in {there} in layer.tsv")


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
