"""From a release's tables to the whole release, past its gate. `build` and `publish` both end here."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pyoxigraph import Triple

from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.core.sense import Base
from wn_homonymy.emit.context import write_ili_bridge
from wn_homonymy.emit.lmf import extension_attributes, write_package
from wn_homonymy.emit.metadata import BRIDGE, Publication, metadata_triples
from wn_homonymy.emit.rdf import RdfCounts, write_rdf
from wn_homonymy.emit.triples import DumpFormat, write_triples
from wn_homonymy.gate.release import check_release
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest, files_under
from wn_homonymy.support.memory import collector_paused

logger = logging.getLogger(__name__)

_FINDINGS_SHOWN = 20


@dataclass(frozen=True)
class Assembled:
    manifest: Manifest  # with its checksums and checks
    packages: dict[str, dict[str, str]]  # each LMF package's attributes and `base`, by its path in the folder
    dumps: dict[Path, RdfCounts]
    metadata: list[Triple]


def assemble(
    folder: Path,
    manifest: Manifest,
    *,
    lmf: Sequence[Base],
    rdf: Sequence[Base],
    rdf_formats: Sequence[DumpFormat] = (),
    publication: Publication | None = None,
) -> Assembled:
    """Add LMF, RDF, metadata and the manifest to a folder that has its tables, bases, ids and evidence.

    Turtle is written whatever the `rdf_formats`. A finding of the gate raises `HomonymyError`.
    """
    logger.info("Writing WN-LMF and RDF")
    write_manifest(manifest, folder)
    release, bases = Release(folder), {base.lexicon: base for base in (*lmf, *rdf)}
    contact = {"email": publication.email, "url": publication.home} if publication else {}
    packages, dumps, variant = {}, {}, manifest.variant
    with collector_paused():
        for lexicon, base in bases.items():
            projection = release.project(base)
            if base in lmf:
                name = f"lmf/{write_package(projection, folder / 'lmf', **contact).name}"
                packages[name] = extension_attributes(projection) | {"base": lexicon.specifier}
            for suffix in dict.fromkeys(("ttl", *rdf_formats)) if base in rdf else ():
                path, retired = folder / f"rdf/{lexicon.slug}-{variant}.{suffix}.gz", release.retired(variant)
                dumps[path] = write_rdf(
                    projection, manifest, path, base_iri=manifest.base_iri, retired=retired
                )
            del projection
    if not (links := write_ili_bridge(rdf, folder / BRIDGE)):
        shutil.rmtree((folder / BRIDGE).parent)
    metadata = metadata_triples(folder, manifest, dumps, bridge_links=links, publication=publication)
    write_triples(metadata, folder / "metadata.ttl")
    shutil.copytree(ONTOLOGY, folder / "ontology", copy_function=shutil.copyfile)

    inputs = ["ids.tsv", *(f"evidence/{name}" for name in files_under(release.records / "evidence"))]
    outputs = [name for name in files_under(folder) if name not in (*inputs, "manifest.json")]
    manifest = replace(
        manifest,
        inputs={name: file_digest(release.records / name) for name in inputs},
        files={name: file_digest(folder / name) for name in outputs},
    )
    del release  # the gate needs the memory
    return Assembled(_pass_gate(manifest, folder, list(bases.values())), packages, dumps, metadata)


def _pass_gate(manifest: Manifest, folder: Path, bases: Sequence[Base]) -> Manifest:
    logger.info("Checking the release")
    write_manifest(manifest, folder)
    report = check_release(folder, bases)
    if found := report.findings:
        shown = "\n".join(map(str, found[:_FINDINGS_SHOWN]))
        raise HomonymyError(f"the gate found {len(found):,} faults, so nothing was released:\n{shown}")
    for rule, note in dict.fromkeys((c.rule, c.note) for c in report.checks if c.outcome == "not run"):
        logger.warning("Not checked: %s (%s)", rule, note)
    write_manifest(manifest := replace(manifest, checks=report.checks), folder)
    return manifest
