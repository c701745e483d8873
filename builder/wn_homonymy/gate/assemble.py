"""From a release's tables to the whole release, past its gate. `build` and `publish` both end here."""

import gc
import logging
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from pyoxigraph import Triple

from wn_homonymy.core.finding import Report
from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.core.sense import Base
from wn_homonymy.emit.context import bridges
from wn_homonymy.emit.lmf import extension_attributes, write_package
from wn_homonymy.emit.metadata import Publication, metadata_triples
from wn_homonymy.emit.rdf import RdfCounts, write_rdf
from wn_homonymy.emit.triples import DumpFormat, to_bytes, write_turtle
from wn_homonymy.gate.links import Stated
from wn_homonymy.gate.release import check_release
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import copy_file, file_digest, files_under
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.text import counted

logger = logging.getLogger(__name__)

_FINDINGS_SHOWN = 20


@dataclass(frozen=True)
class Assembled:
    manifest: Manifest  # with its checksums and checks
    packages: dict[str, dict[str, str]]  # each LMF package's attributes and `base`, by its path in the folder
    dumps: dict[Path, RdfCounts]
    linksets: list[str]  # their paths in the folder
    metadata: list[Triple]


@collector_paused()
def assemble(
    folder: Path,
    manifest: Manifest,
    *,
    lmf: Sequence[Base],
    rdf: Sequence[Base],
    rdf_formats: Sequence[DumpFormat] = (),
    publication: Publication | None = None,
    dtd: Path | None = None,
    only: Set[str] | None = None,
) -> Assembled:
    """Add LMF, RDF, metadata and the manifest to a folder that has its tables, bases, ids and evidence.

    Turtle is written whatever the `rdf_formats`. A finding of the gate raises `HomonymyError`.
    `only` is as for `check_tables`.
    """
    write_manifest(manifest := replace(manifest, files={}, inputs={}), folder)
    release, bases = Release(folder), {base.lexicon: base for base in (*lmf, *rdf)}
    contact = {"email": publication.email, "url": publication.home} if publication else {}
    packages, dumps, stated, variant = {}, {}, {}, manifest.variant
    for lexicon, base in bases.items():
        logger.info("Writing the layer on %s", lexicon.specifier)
        projection = release.project(base)
        if base in lmf:
            name = f"lmf/{write_package(projection, folder / 'lmf', **contact).name}"
            packages[name] = extension_attributes(projection) | {"base": lexicon.specifier}
        for suffix in dict.fromkeys(("ttl", *rdf_formats)) if base in rdf else ():
            path, retired = folder / f"rdf/{lexicon.slug}-{variant}.{suffix}.gz", release.retired(variant)
            dumps[path] = write_rdf(projection, manifest, path, base_iri=manifest.base_iri, retired=retired)
        stated[lexicon] = Stated.by(projection)
        del projection
    linksets = bridges(rdf)
    for bridge in linksets:
        write_turtle(bridge.turtle(), folder / bridge.path)
    metadata = metadata_triples(folder, manifest, dumps, bridges=linksets, publication=publication)
    (folder / "metadata.ttl").write_bytes(to_bytes(metadata))
    for path in ONTOLOGY.iterdir():
        copy_file(path, folder / "ontology" / path.name)

    inputs = ["ids.tsv", *(f"evidence/{name}" for name in files_under(release.records / "evidence"))]
    outputs = [name for name in files_under(folder) if name not in (*inputs, "manifest.json")]
    manifest = replace(
        manifest,
        inputs={name: file_digest(release.records / name) for name in inputs},
        files={name: file_digest(folder / name) for name in outputs},
    )
    del release
    gc.collect()  # a release is in a cycle, and the gate needs its memory
    logger.info("Checking the release")
    write_manifest(manifest, folder)
    report = check_release(folder, [*bases.values()], dtd, stated, only)
    _require_passed(report)
    write_manifest(manifest := replace(manifest, checks=report.checks), folder)
    return Assembled(manifest, packages, dumps, [bridge.path for bridge in linksets], metadata)


def _require_passed(report: Report) -> None:
    if found := report.findings:
        shown = "\n".join(map(str, found[:_FINDINGS_SHOWN]))
        raise HomonymyError(
            f"the gate found {counted(len(found), 'fault')}, so nothing was released:\n{shown}"
        )
    for rule, note in dict.fromkeys((c.rule, c.note) for c in report.checks if c.outcome == "not run"):
        logger.warning("Not checked: %s (%s)", rule, note)
