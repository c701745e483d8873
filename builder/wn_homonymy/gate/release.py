"""The gate for a whole release: its manifest, its tables, each LMF and RDF file, and that they all agree."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.emit.lmf import extension_id, format_1_id
from wn_homonymy.gate.links import Faults, Stated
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
FILE_RULES = {"REL005": "it states the same lemmas and links as the tables"}

_MANIFEST = "manifest.json"
_LMF, _RDF = "lmf/*.tar.xz", "rdf/*.gz"


@collector_paused()
def check_release(
    folder: Path,
    bases: Sequence[Base] = (),
    dtd: Path | None = None,
    tables: Mapping[Lexicon, Stated] = {},
    only: Set[str] | None = None,
) -> Report:
    """Run every check. A wordnet that is not among `bases` is taken from the release's own outline of it.

    `tables` has what the tables state on a base, where the caller has projected them already.
    """
    try:
        release = Release(folder, verify=False)
    except (InputError, OSError) as error:
        return unreadable(RULES, _MANIFEST, error)
    of_tables, variant = check_tables(release, only), release.manifest.variant
    report = outcome(RULES, _MANIFEST, manifest_faults(release)) + of_tables
    named: dict[str, Lexicon] = {}  # by a file's name, less its suffixes
    for each in release.lexicons:
        names = extension_id(each), format_1_id(each, variant), f"{each.slug}-{variant}"
        named |= dict.fromkeys(names, each)
    given, expected = {base.lexicon.specifier: base for base in bases}, dict(tables)

    for path in *_files(release.folder, _LMF), *_files(release.folder, _RDF):
        base, faults, skipped = None, [], {}
        if lexicon := named.get(path.with_suffix("").stem):
            with suppress(InputError, OSError):  # which the tables' report has
                base = given.get(lexicon.specifier) or release.base(lexicon.specifier)
        if path.match(_LMF):
            found, stated = check_lmf(path, base, dtd)
        else:
            found, stated = check_rdf(path, is_format_1=release.manifest.format_version == 1)
        if not base:
            faults = [("file", "is not named after the release's variant and one of its stored wordnets")]
        elif not stated or of_tables.findings:
            skipped["REL005"] = "the tables have faults" if stated else "the file is unreadable"
        else:
            if base.lexicon not in expected:
                expected[base.lexicon] = Stated.by(release.project(base))
            faults = [*_differences(stated, expected[base.lexicon])]
        findings = (Finding("REL005", path.name, *fault) for fault in faults)
        report += found + outcome(FILE_RULES, path.name, findings, skipped)
    return report


def _differences(file: Stated, table: Stated) -> Faults:
    for sense, _ in file.grouping.items() ^ table.grouping.items():
        here, there = (each.grouping.get(sense) or "no lemma" for each in (file, table))
        yield sense, f"is in {here} here, and in {there} in layer.tsv"
    for link in file.links ^ table.links:
        where = "here, but not in lemmas.tsv" if link in file.links else "in lemmas.tsv, but not here"
        yield link[0], f"has the {link[1]} {link[2]} {where}"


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
