"""The gate for a whole release: its manifest, its tables, each LMF and RDF file, and that they all agree."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.manifest import Manifest
from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.emit.lmf import extension_id, format_1_id
from wn_homonymy.gate.links import Faults, Stated
from wn_homonymy.gate.lmf import check_lmf
from wn_homonymy.gate.rdf import check_rdf
from wn_homonymy.gate.rules import outcome, unreadable
from wn_homonymy.gate.tables import check_tables
from wn_homonymy.paths import CURRENT_RELEASE, IS_CHECKOUT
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
def check_release(folder: Path, bases: Sequence[Base] = (), dtd: Path | None = None) -> Report:
    """Run every check. A wordnet that is not among `bases` is taken from the release's own outline of it."""
    try:
        release = Release(folder, verify=False)
    except (InputError, OSError) as error:
        return unreadable(RULES, _MANIFEST, error)
    tables, variant = check_tables(release), release.manifest.variant
    report = check_manifest(release) + tables
    named: dict[str, Lexicon] = {}  # by a file's name, less its suffixes
    for each in release.lexicons:
        names = extension_id(each), format_1_id(each, variant), f"{each.slug}-{variant}"
        named |= dict.fromkeys(names, each)
    given = {base.lexicon.specifier: base for base in bases}

    @lru_cache(1)
    def on_base(lexicon: Lexicon | None) -> tuple[Base | None, Stated | None]:
        with suppress(InputError, OSError):  # which the tables' report has
            if lexicon:
                base = given.get(lexicon.specifier) or release.base(lexicon.specifier)
                return base, None if tables.findings else Stated.by(release.project(base))
        return None, None

    for path in *_files(release.folder, _LMF), *_files(release.folder, _RDF):
        report += check_file(path, release.manifest, *on_base(named.get(path.with_suffix("").stem)), dtd)
    return report


def check_file(
    path: Path, manifest: Manifest, base: Base | None, tables: Stated | None, dtd: Path | None
) -> Report:
    """One of a release's LMF or RDF files, beside what its `tables` state on the file's base."""
    if path.match(_LMF):
        report, stated = check_lmf(path, base, dtd)
    else:
        report, stated = check_rdf(path, is_format_1=manifest.format_version == 1)
    faults, skipped = [], {}
    if stated and tables:
        faults = [*_differences(stated, tables)]
    elif base or tables:
        skipped["REL005"] = "the tables have faults" if stated else "the file is unreadable"
    else:
        faults = [("file", "is not named after the release's variant and one of its stored wordnets")]
    return report + outcome(
        FILE_RULES, path.name, (Finding("REL005", path.name, *x) for x in faults), skipped
    )


def check_manifest(release: Release) -> Report:
    return outcome(RULES, _MANIFEST, manifest_faults(release))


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
    is_installed = not IS_CHECKOUT and folder.resolve() == CURRENT_RELEASE.resolve()  # a wheel has no dumps
    for top, digests in (folder, manifest.files), (release.records, manifest.inputs):
        for name, digest in digests.items():
            if _escapes(top, name):
                yield Finding("REL002", _MANIFEST, name, "leads out of the release, and was not opened")
            elif is_installed and name.startswith(("lmf/", "rdf/")):
                continue
            elif not (top / name).is_file():
                yield Finding("REL003", name, "file", "is missing; restore it or build again")
            elif file_digest(top / name) != digest:
                yield Finding(
                    "REL003", name, "file", "has changed since the build; restore it or build again"
                )
    present = (path.relative_to(folder).as_posix() for path in (*_files(folder, _LMF), *_files(folder, _RDF)))
    for name in {"layer.tsv", "lemmas.tsv", *present} - manifest.files.keys():
        yield Finding("REL004", _MANIFEST, name, "has no checksum here; build again, or move the file away")
