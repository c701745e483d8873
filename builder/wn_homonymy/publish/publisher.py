"""Who publishes, and where; and what may not be published."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import quote, urlsplit

from wn_homonymy.core.manifest import DEFAULT_BASE_IRI
from wn_homonymy.emit.iris import check_base_iri
from wn_homonymy.emit.triples import link
from wn_homonymy.gate.release import manifest_faults
from wn_homonymy.release import Release
from wn_homonymy.release.history import changed_ids
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.text import counted
from wn_homonymy.view import View

_CHANGES_SHOWN = 5
_EMAIL = re.compile(r"[^\s@<>:,;\"]+@[^\s@<>:,;\"/]+\.\w+")


@dataclass(frozen=True)
class Publisher:
    name: str
    contact: str  # an email address or a web page
    site: str = ""  # where the files will be, if the base IRI only redirects there
    issued: date | None = None

    def __post_init__(self) -> None:
        if not self.name.strip() or not self.name.isprintable():
            raise HomonymyError("give the publisher's name, on one line")
        is_page = re.match(r"https?://[^/]", self.contact) and str(link(self.contact)).startswith("<")
        if not (is_page or (self.email and self.email.isprintable())):
            raise HomonymyError(f"the contact {self.contact!r} is neither an email address nor a web address")
        if self.site:
            try:
                check_base_iri(self.site)
            except HomonymyError as error:
                raise HomonymyError(f"--site takes the same form as --base-iri, and {error}") from error

    @property
    def email(self) -> str:
        address = self.contact.removeprefix("mailto:")
        return address if _EMAIL.fullmatch(address) else ""

    @property
    def contact_iri(self) -> str:
        return f"mailto:{quote(self.email, '@+')}" if self.email else self.contact


def require_publishable(view: View) -> None:
    release, lexicon = view.release, view.iris.lexicon
    for fault in manifest_faults(release):
        if not fault.file.startswith(
            ("lmf/", "rdf/")
        ):  # an installed release lacks them, and we write them anew
            raise InputError(release.folder, f"fails the gate: {fault}")
    if not re.fullmatch(r"[^\W_][\w.+-]*", release.manifest.version):
        raise HomonymyError(f"the manifest's version, {release.manifest.version!r}, cannot name a folder")
    closed = [file.stamp.name for file in release.evidence.dictionaries if not file.stamp.redistributable]
    if closed or not release.manifest.redistributable:
        sources = " and ".join(closed) or "a closed source"
        raise HomonymyError(
            f"{release.folder} is not redistributable, since it was made from {sources}. "
            "Build a release from open dictionaries to publish."
        )
    if lexicon.specifier not in {known.specifier for known in release.lexicons}:
        raise HomonymyError(
            f"the release was not built on {lexicon.specifier}. "
            "Build on it with `wn-homonymy build --wordnet`, and publish that release."
        )
    if _is_ours(view.iris.base_iri) and not _is_shipped(release):
        raise HomonymyError(
            f"this is not the shipped layer, and under {DEFAULT_BASE_IRI} its lemma ids would claim other "
            "meanings for the shipped layer's IRIs. Choose a base IRI of your own with --base-iri."
        )


def require_same_meanings(view: View, published: Iterable[Path]) -> None:
    """Others may have cited any id of the releases that are `published` on the site."""
    for folder in filter(Path.is_dir, published):
        earlier = Release(folder)
        if earlier.manifest.variant != view.variant:
            raise HomonymyError(
                f"the site shows the variant {earlier.manifest.variant}, whose IRIs would lose their "
                "documents. Publish another variant in a folder and under a base IRI of its own."
            )
        if changes := changed_ids(earlier, view.release):
            raise HomonymyError(
                f"this release would change the meaning of {counted(len(changes), 'id')} in {folder}:\n"
                + "".join(f"  {change}\n" for change in changes[:_CHANGES_SHOWN])
                + "Build it in the folder of the release that you published, which keeps that one's ids; "
                "or publish it in another folder, under another base IRI."
            )


def _is_ours(base_iri: str) -> bool:
    def place(iri: str) -> str:
        parts = urlsplit(iri.lower())
        return (parts.hostname or "").removeprefix("www.") + parts.path

    return place(base_iri).startswith(place(DEFAULT_BASE_IRI))


def _is_shipped(release: Release) -> bool:
    try:
        given, ours = (x.manifest.files | x.manifest.inputs for x in (release, Release()))
    except HomonymyError:
        return False
    return all(given.get(name) == ours[name] for name in ("layer.tsv", "lemmas.tsv", "ids.tsv"))
