"""Every file of a release, written from the layer."""

import hashlib
import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import Layer, write_layer
from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.emit.context import write_ili_bridge
from wn_homonymy.emit.lmf import write_package
from wn_homonymy.emit.metadata import BRIDGE, write_metadata
from wn_homonymy.emit.rdf import write_rdf
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.pipeline.gather import Wordnet
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.release import write_base
from wn_homonymy.release.projection import project
from wn_homonymy.support.files import file_digest, files_under
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon

logger = logging.getLogger(__name__)

RdfFormat = Literal["ttl", "nt", "jsonld"]


def write_release(
    layer: Layer,
    ids: Sequence[IdEvent],
    manifest: Manifest,
    wordnets: Sequence[Wordnet],
    recipe: Recipe,
    folder: Path,
    rdf_formats: Sequence[RdfFormat],
) -> Manifest:
    """Return the manifest with its version and checksums. Turtle is written whatever the `rdf_formats`."""
    logger.info("Writing the tables, WN-LMF and RDF")
    write_layer(layer, folder)
    tables = hashlib.sha256(
        "".join(file_digest(folder / name) for name in ("layer.tsv", "lemmas.tsv")).encode()
    )
    manifest = replace(manifest, version=f"{version('wn-homonymy')}-{tables.hexdigest()[:8]}")
    retired = [event for event in ids if event.variant == manifest.variant and event.event == "retired"]
    specifiers = [wordnet.base.lexicon.specifier for wordnet in wordnets]
    as_lmf, as_rdf = recipe.lmf_bases(specifiers), recipe.rdf_bases(specifiers)
    dumps = {}
    for wordnet in wordnets:
        base, lexicon = wordnet.base, wordnet.base.lexicon
        write_base(base, folder)
        if is_wndb(Path(wordnet.location)):
            write_lexicon(Path(wordnet.location), _made(folder / "wordnets") / f"{lexicon.slug}.tar.xz")
        if lexicon.specifier not in (*as_lmf, *as_rdf):
            continue
        projection = project(layer, base, manifest.variant, manifest)
        if lexicon.specifier in as_lmf:
            write_package(projection, _made(folder / "lmf"))
        if lexicon.specifier in as_rdf:
            for suffix in dict.fromkeys(("ttl", *rdf_formats)):
                path = _made(folder / "rdf") / f"{lexicon.slug}-{manifest.variant}.{suffix}.gz"
                dumps[path] = write_rdf(
                    projection, manifest, path, base_iri=manifest.base_iri, retired=retired
                )
    _made((folder / BRIDGE).parent)
    links = write_ili_bridge(
        (w.base for w in wordnets if w.base.lexicon.specifier in as_rdf), folder / BRIDGE
    )
    if not links:
        (folder / BRIDGE).unlink()
    write_metadata(folder, manifest, dumps, bridge_links=links)
    shutil.copytree(ONTOLOGY, folder / "ontology")

    records = folder.parent if manifest.shares_recipe_folder else folder
    inputs = ["ids.tsv", *(f"evidence/{name}" for name in files_under(records / "evidence"))]
    manifest = replace(
        manifest,
        inputs={name: file_digest(records / name) for name in inputs},
        files={name: file_digest(folder / name) for name in files_under(folder) if name not in inputs},
    )
    write_manifest(manifest, folder)
    return manifest


def _made(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    return folder
