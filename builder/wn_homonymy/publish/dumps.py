"""A version's downloads: a whole release again, under the publisher's IRIs, that passed the gate."""

from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wn_homonymy.emit.context import context_turtle
from wn_homonymy.emit.lmf import extension_id, format_1_id
from wn_homonymy.emit.metadata import Publication
from wn_homonymy.emit.triples import write_turtle
from wn_homonymy.gate.assemble import Assembled, assemble
from wn_homonymy.release import Release
from wn_homonymy.support.files import file_digest, files_under
from wn_homonymy.view import View

_COPIED = ("layer.tsv", "lemmas.tsv", "bases", "reviews/")


def write_dumps(view: View, publication: Publication, folder: Path, dtd: Path | None) -> Assembled:
    """WN-LMF is written for the site's base, and for each base that the release has a package for."""
    release, iris, old = view.release, view.iris, view.release.manifest
    _copy_tables(release, folder)
    without_glosses = release.base(iris.lexicon.specifier) if view.has_glosses else view.base
    write_turtle(context_turtle(without_glosses, iris), folder / "context.ttl.gz")
    lmf = [
        lexicon
        for lexicon in release.lexicons
        if lexicon.specifier == iris.lexicon.specifier
        or f"lmf/{extension_id(lexicon)}.tar.xz" in old.files
        or f"lmf/{format_1_id(lexicon, old.variant)}.tar.xz" in old.files
    ]
    manifest = replace(old, variant=iris.variant, base_iri=iris.base_iri, rdf_base=iris.lexicon.specifier)
    manifest = replace(manifest, shares_recipe_folder=False)
    dumps = assemble(
        folder,
        manifest,
        lmf=lmf,
        rdf=[release.lexicon(iris.lexicon.specifier)],
        publication=publication,
        dtd=dtd,
    )
    sums = dumps.manifest.inputs | dumps.manifest.files
    sums["manifest.json"] = file_digest(folder / "manifest.json")
    (folder / "SHA256SUMS").write_bytes("".join(f"{sums[name]}  {name}\n" for name in sorted(sums)).encode())
    return dumps


def write_archive(folder: Path, path: Path) -> None:
    """For a repository that has no folders. It holds no dates, so the same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name in files_under(folder):
            member = ZipInfo(f"{path.stem}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, (folder / name).read_bytes(), ZIP_DEFLATED, compresslevel=3)


def _copy_tables(release: Release, folder: Path) -> None:
    """Copy what the IRIs do not change."""
    outputs = [name for name in release.manifest.files if name.startswith(_COPIED)]
    for name in (*outputs, *release.manifest.inputs):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(release.read(name))
