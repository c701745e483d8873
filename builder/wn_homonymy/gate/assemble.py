"""From a release's tables to the whole release, past its gate. `build` and `publish` both end here."""

import gc
import logging
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyoxigraph import Triple

from wn_homonymy.core.finding import Report
from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.core.sense import Lexicon
from wn_homonymy.emit.context import Bridge, bridges
from wn_homonymy.emit.lmf import extension_attributes, write_package
from wn_homonymy.emit.metadata import Publication, metadata_triples
from wn_homonymy.emit.rdf import RdfCounts, write_rdf
from wn_homonymy.emit.triples import DumpFormat, to_bytes, write_turtle
from wn_homonymy.gate.links import Stated
from wn_homonymy.gate.release import check_file, check_manifest
from wn_homonymy.gate.tables import check_tables
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import copy_file, file_digest, files_under
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.text import counted
from wn_homonymy.support.workers import workers

logger = logging.getLogger(__name__)

_FINDINGS_SHOWN = 20
_MANY_SENSES = 100_000  # from which a second process pays for its start


@dataclass(frozen=True)
class Assembled:
    manifest: Manifest  # with its checksums and checks
    packages: dict[str, dict[str, str]]  # each LMF package's attributes and `base`, by its path in the folder
    dumps: dict[Path, RdfCounts]
    metadata: list[Triple]


@dataclass(frozen=True)
class _Order:
    folder: Path
    lmf: Sequence[Lexicon]
    rdf: Sequence[Lexicon]
    formats: Sequence[str]
    publication: Publication | None
    dtd: Path | None


@dataclass
class _Written:
    packages: dict[str, dict[str, str]] = field(default_factory=dict)
    dumps: dict[Path, RdfCounts] = field(default_factory=dict)
    bridges: list[Bridge] = field(default_factory=list)
    reports: dict[Path, Report] = field(default_factory=dict)  # of each file


@collector_paused()
def assemble(
    folder: Path,
    manifest: Manifest,
    *,
    lmf: Sequence[Lexicon],
    rdf: Sequence[Lexicon],
    rdf_formats: Sequence[DumpFormat] = (),
    publication: Publication | None = None,
    dtd: Path | None = None,
    only: Set[str] | None = None,
) -> Assembled:
    """Add LMF, RDF, metadata and the manifest to a folder that has its tables, bases, ids and evidence.

    Turtle is written whatever the `rdf_formats`. A finding of the gate raises `HomonymyError`.
    `only` is as for `check_tables`.
    """
    logger.info("Writing and checking WN-LMF and RDF" if lmf or rdf else "Checking the tables")
    write_manifest(manifest := replace(manifest, files={}, inputs={}), folder)
    formats = [*dict.fromkeys(("ttl", *rdf_formats))]
    order = _Order(folder, lmf, rdf, formats, publication, dtd)
    # The RDF takes about as long as all the rest, which a second process does meanwhile.
    if rdf and sum(wordnet.senses for wordnet in manifest.wordnets) > _MANY_SENSES:
        with workers(True) as pool:
            pending = pool.submit(_all_but_rdf, order, only)
            ours, (tables, theirs) = _write(order, rdf), pending.result()
    else:
        (tables, theirs), ours = _all_but_rdf(order, only), _write(order, rdf)

    for bridge in ours.bridges:
        write_turtle(bridge.turtle(), folder / bridge.path)
    metadata = metadata_triples(folder, manifest, ours.dumps, bridges=ours.bridges, publication=publication)
    (folder / "metadata.ttl").write_bytes(to_bytes(metadata))
    for path in ONTOLOGY.iterdir():
        copy_file(path, folder / "ontology" / path.name)
    write_manifest(manifest := _with_checksums(manifest, folder), folder)

    files = (report for _, report in sorted((theirs.reports | ours.reports).items()))
    report = sum(files, check_manifest(Release(folder)) + tables)
    _require_passed(report)
    write_manifest(manifest := replace(manifest, checks=report.checks), folder)
    return Assembled(manifest, dict(sorted((theirs.packages | ours.packages).items())), ours.dumps, metadata)


def _all_but_rdf(order: _Order, only: Set[str] | None) -> tuple[Report, _Written]:
    with collector_paused():
        report = check_tables(Release(order.folder), only)
    gc.collect()  # a release is in a cycle
    return report, _write(order, [lexicon for lexicon in order.lmf if lexicon not in order.rdf])


@collector_paused()
def _write(order: _Order, lexicons: Sequence[Lexicon]) -> _Written:
    """Each wordnet's files, checked. Only one wordnet is in memory at a time."""
    folder, publication, dtd = order.folder, order.publication, order.dtd
    release, written, unchecked = Release(folder), _Written(), []
    manifest, variant = release.manifest, release.manifest.variant
    contact = {"email": publication.email, "url": publication.home} if publication else {}
    for lexicon in lexicons:
        projection = release.project(base := release.base(lexicon.specifier))
        stated = Stated.by(projection)
        for suffix in order.formats if lexicon in order.rdf else ():
            path, retired = folder / f"rdf/{lexicon.slug}-{variant}.{suffix}.gz", release.retired(variant)
            counts = write_rdf(projection, manifest, path, base_iri=manifest.base_iri, retired=retired)
            written.dumps[path] = counts
            unchecked.append((path, stated))
        if lexicon in order.rdf:
            written.bridges = bridges([base], written.bridges)
        if lexicon in order.lmf:
            path = write_package(projection, folder / "lmf", **contact)
            written.packages[f"lmf/{path.name}"] = extension_attributes(projection) | {
                "base": lexicon.specifier
            }
        del projection
        if lexicon in order.lmf:
            written.reports[path] = check_file(path, manifest, base, stated, dtd)
        del base
    del release
    if unchecked:
        gc.collect()  # the RDF gate needs the memory
    written.reports |= {path: check_file(path, manifest, None, stated, dtd) for path, stated in unchecked}
    return written


def _with_checksums(manifest: Manifest, folder: Path) -> Manifest:
    records = Release(folder).records
    inputs = ["ids.tsv", *(f"evidence/{name}" for name in files_under(records / "evidence"))]
    outputs = [name for name in files_under(folder) if name not in (*inputs, "manifest.json")]
    return replace(
        manifest,
        inputs={name: file_digest(records / name) for name in inputs},
        files={name: file_digest(folder / name) for name in outputs},
    )


def _require_passed(report: Report) -> None:
    if found := report.findings:
        shown = "\n".join(map(str, found[:_FINDINGS_SHOWN]))
        raise HomonymyError(
            f"the gate found {counted(len(found), 'fault')}, so nothing was released:\n{shown}"
        )
    for rule, note in dict.fromkeys((c.rule, c.note) for c in report.checks if c.outcome == "not run"):
        logger.warning("Not checked: %s (%s)", rule, note)
