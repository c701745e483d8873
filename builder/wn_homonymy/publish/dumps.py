"""A version's downloads: a whole release again, under the publisher's IRIs, that passed the gate."""

import logging
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from pyoxigraph import Triple

from wn_homonymy.core.evidence import SIBLINGS, evidence_path
from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.emit.context import write_ili_bridge
from wn_homonymy.emit.lmf import extension_attributes, extension_id, write_package
from wn_homonymy.emit.metadata import BRIDGE, Publication, metadata_triples
from wn_homonymy.emit.rdf import RdfCounts, write_rdf
from wn_homonymy.emit.triples import write_triples
from wn_homonymy.gate.release import check_release
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.release import Release, base_path
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest, files_under
from wn_homonymy.view import View

logger = logging.getLogger(__name__)

CHECKSUMS = "SHA256SUMS"
_FINDINGS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Download:
    name: str  # under the version's folder
    path: str  # under the site
    url: str
    size: int


@dataclass(frozen=True)
class Dumps:
    folder: str  # under the site
    downloads: dict[str, Download]  # by name
    rdf: str  # the name of the RDF dump
    counts: RdfCounts
    packages: dict[str, dict[str, str]]  # each LMF package's attributes, by name
    metadata: list[Triple]


def dumps_folder(manifest: Manifest) -> str:
    if not manifest.version[:1].isalnum() or not all(c.isalnum() or c in ".+-_" for c in manifest.version):
        raise HomonymyError(f"the manifest's version, {manifest.version!r}, cannot name a folder")
    return f"dumps/{manifest.version}/"


def require_unchanged(release: Release) -> None:
    for top, digests in (release.folder, release.manifest.files), (release.records, release.manifest.inputs):
        for name, digest in digests.items():
            if not (top / name).is_file() or file_digest(top / name) != digest:
                cause = "is missing or has changed since the build, so the release fails the gate (REL003)"
                raise InputError(top / name, f"{cause}; restore it or build again")


def write_dumps(view: View, publisher: Publisher, site: Path) -> Dumps:
    release, iris = view.release, view.iris
    place = dumps_folder(release.manifest)
    folder, home = site / place, publisher.site or iris.base_iri
    manifest = replace(
        release.manifest,
        variant=iris.variant,
        base_iri=iris.base_iri,
        rdf_base=iris.lexicon.specifier,
        shares_recipe_folder=False,
    )
    inputs = _copy_tables(release, folder)
    packages = _write_packages(view, folder, publisher.email, home)
    rdf = f"rdf/{iris.scope}.ttl.gz"
    retired = release.retired(iris.variant)
    counts = write_rdf(view.projection, manifest, folder / rdf, base_iri=iris.base_iri, retired=retired)
    has_ilis = any(sense.ili for senses in view.base.words.values() for sense in senses)
    links = write_ili_bridge([view.base], folder / BRIDGE) if has_ilis else 0
    publication = Publication(publisher.name, publisher.contact, publisher.issued, home + place)
    metadata = metadata_triples(
        folder, manifest, {folder / rdf: counts}, bridge_links=links, publication=publication
    )
    write_triples(metadata, folder / "metadata.ttl")

    digests = {name: file_digest(folder / name) for name in files_under(folder)}
    files = {name: digest for name, digest in digests.items() if name not in inputs}
    _pass_gate(replace(manifest, files=files, inputs={name: digests[name] for name in inputs}), folder, view)
    digests["manifest.json"] = file_digest(folder / "manifest.json")
    (folder / CHECKSUMS).write_bytes(
        "".join(f"{digest}  {name}\n" for name, digest in digests.items()).encode()
    )
    downloads = {
        name: Download(name, place + name, home + place + name, (folder / name).stat().st_size)
        for name in ("layer.tsv", "lemmas.tsv", rdf, *packages, *([BRIDGE] if links else []), "manifest.json")
    }
    return Dumps(place, downloads, rdf, counts, packages, metadata)


def _copy_tables(release: Release, folder: Path) -> list[str]:
    """Copy what the IRIs do not change, and return the names of the build's inputs among it."""
    here = Path()
    outputs = ["layer.tsv", "lemmas.tsv", *(base_path(here, x).as_posix() for x in release.lexicons)]
    sources = SIBLINGS, *(record.name for record in release.manifest.dictionaries)
    inputs = ["ids.tsv", *(evidence_path(here / "evidence", name).as_posix() for name in sources)]
    for top, names in (release.folder, outputs), (release.records, inputs):
        for name in names:
            if ".." in Path(name).parts or Path(name).is_absolute():
                raise InputError(release.folder / "manifest.json", f"{name} leads out of the release")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(top / name, folder / name)
    shutil.copytree(ONTOLOGY, folder / "ontology", copy_function=shutil.copyfile)
    return inputs


def _write_packages(view: View, folder: Path, email: str, url: str) -> dict[str, dict[str, str]]:
    """One for the site's base, and one for each base that the release has a package for."""
    release, packages = view.release, {}
    (folder / "lmf").mkdir()
    for lexicon in release.lexicons:
        if lexicon.specifier == view.iris.lexicon.specifier:
            projection = view.projection
        elif f"lmf/{extension_id(lexicon, release.manifest.variant)}.tar.xz" in release.manifest.files:
            projection = release.project(lexicon.specifier, view.iris.variant)
        else:
            continue
        path = write_package(projection, folder / "lmf", email=email, url=url)
        packages[f"lmf/{path.name}"] = extension_attributes(projection) | {"base": lexicon.specifier}
    return packages


def _pass_gate(manifest: Manifest, folder: Path, view: View) -> None:
    logger.info("Checking the dumps")
    write_manifest(manifest, folder)
    report = check_release(folder, [view.base])
    if report.findings:
        shown = "\n".join(map(str, report.findings[:_FINDINGS_SHOWN]))
        raise HomonymyError(
            f"the gate found {len(report.findings):,} faults, so nothing was published:\n{shown}"
        )
    write_manifest(replace(manifest, checks=report.checks), folder)
