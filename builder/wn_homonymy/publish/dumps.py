"""A version's downloads: a whole release again, under the publisher's IRIs, that passed the gate."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.manifest import Manifest
from wn_homonymy.emit.lmf import extension_id
from wn_homonymy.emit.metadata import Publication
from wn_homonymy.gate.assemble import Assembled, assemble
from wn_homonymy.release import Release, base_path
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest
from wn_homonymy.view import View


def dumps_folder(manifest: Manifest) -> str:
    if not re.fullmatch(r"[^\W_][\w.+-]*", manifest.version):
        raise HomonymyError(f"the manifest's version, {manifest.version!r}, cannot name a folder")
    return f"dumps/{manifest.version}/"


def write_dumps(view: View, publication: Publication, folder: Path) -> Assembled:
    """WN-LMF is written for the site's base, and for each base that the release has a package for."""
    release, iris, old = view.release, view.iris, view.release.manifest
    _copy_tables(release, folder)
    lmf = [
        view.base if lexicon.specifier == iris.lexicon.specifier else release.base(lexicon.specifier)
        for lexicon in release.lexicons
        if lexicon.specifier == iris.lexicon.specifier
        or f"lmf/{extension_id(lexicon, old.variant)}.tar.xz" in old.files
    ]
    manifest = replace(old, variant=iris.variant, base_iri=iris.base_iri, rdf_base=iris.lexicon.specifier)
    manifest = replace(manifest, shares_recipe_folder=False)
    dumps = assemble(folder, manifest, lmf=lmf, rdf=[view.base], publication=publication)
    sums = dumps.manifest.inputs | dumps.manifest.files
    sums["manifest.json"] = file_digest(folder / "manifest.json")
    (folder / "SHA256SUMS").write_bytes("".join(f"{sums[name]}  {name}\n" for name in sorted(sums)).encode())
    return dumps


def _copy_tables(release: Release, folder: Path) -> None:
    """Copy what the IRIs do not change."""
    outputs = ["layer.tsv", "lemmas.tsv", *(base_path(Path(), x).as_posix() for x in release.lexicons)]
    for top, names in (release.folder, outputs), (release.records, release.manifest.inputs):
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(top / name, folder / name)
