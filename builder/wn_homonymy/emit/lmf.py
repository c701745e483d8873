"""A projection as a WN-LMF 1.4 extension, in a package that `wn.add` takes. docs/wn.md has the encoding."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from wn_homonymy.core.lemma import Lemma, PlacedSense, format_descent
from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.emit.links import PARENT, Links
from wn_homonymy.release.projection import Projection, Word
from wn_homonymy.wordnets.package import HEADER, attributes, quoted, write_archive

RELATION_TYPE = "other"
LEMMA_LINK = "etymological_lemma"
HOMONYM_LINK = "homonym"
# `wn` requires these of a lexicon, and has a column for each.
REQUIRED_ATTRIBUTES = ("id", "label", "language", "email", "license", "version")

Link = tuple[str, dict[str, str]]  # the target sense's id, and the relation's metadata by attribute name

_README = """\
# {label}

Says which senses of a word belong to one etymological lemma, and which only share a spelling.
It extends {base}, which must be in the database first, in exactly that version.

    import wn
    wn.add("{id}.tar.xz")
    en = wn.Wordnet("{base} {id}")
    for sense in en.senses("bank"):
        for link in sense.relations("other", data=True):
            if link.subtype == "{lemma_link}":
                print(link.metadata()["identifier"], sense.synset().definition())

Each sense has one `{lemma_link}` link to the head sense of its lemma, and the heads of one
wordform's lemmas have `{homonym_link}` links. A head also links to the head of each parent, doublet,
respelling and homophone of its lemma. A link with no confidenceScore has a confidence() of 0.

Version {version}. LICENSE names the sources.
"""
_LICENSE = """\
The licence of this layer: {license}

It holds identifiers and facts (groupings, language names and etymons) derived from:

{credits}
"""
_CITATION = """\
@misc{{wn-homonymy,
  title = {{wn-homonymy: an open homonymy layer for {{WordNet}}}},
  note = {{Version {version}}}
}}

@misc{{maudslay-teufel-2022-homonymy,
  title = {{Homonymy Information for {{E}}nglish {{W}}ord{{N}}et}},
  author = {{Maudslay, Rowan Hall and Teufel, Simone}},
  note = {{The method that the layer builds on}},
  year = {{2022}}
}}
"""


def extension_id(base: Lexicon) -> str:
    """It sorts after the ids of `wn`'s index, which a rebuild of the database restores in that order."""
    return f"wn-homonymy-{base.slug}"


def format_1_id(base: Lexicon, variant: Variant) -> str:
    return f"homonymy-{variant}-{base.slug}"


def write_package(projection: Projection, folder: Path, *, email: str = "", url: str = "") -> Path:
    """Write `<extension id>.tar.xz` into `folder`. The same projection gives the same bytes."""
    identity = extension_attributes(projection, email=email, url=url)
    facts = identity | {
        "base": projection.lexicon.specifier,
        "credits": "\n".join(f"- {credit}" for credit in projection.credits),
        "lemma_link": LEMMA_LINK,
        "homonym_link": HOMONYM_LINK,
    }
    texts = {"README.md": _README, "LICENSE": _LICENSE, "citation.bib": _CITATION}
    files = {name: [text.format_map(facts)] for name, text in texts.items()}
    path = folder / f"{identity['id']}.tar.xz"
    write_archive(path, {f"{identity['id']}.xml": _document(projection, identity), **files})
    return path


def extension_attributes(projection: Projection, *, email: str = "", url: str = "") -> dict[str, str]:
    return {
        "id": extension_id(projection.lexicon),
        "label": f"Homonymy layer ({projection.variant}) for {projection.lexicon.specifier}",
        "language": "en",
        "email": email,
        "license": projection.license,
        "version": projection.version,
        **({"url": url} if url else {}),
        "dc:subject": projection.variant,
        "dc:source": "; ".join(projection.credits),
        "confidenceScore": "0",  # what `wn` gives a link that has no score; else it would say 1.0
    }


def links(word: Word, related: Links) -> Iterator[tuple[Sense, list[Link]]]:
    """Each sense with its relations: one to its lemma's head and, from a head, those to other lemmas'."""
    for lemma in word.lemmas:
        head, *others = lemma.senses
        facts = {
            "dc:title": lemma.guideword,
            "dc:source": lemma.origin,
            "dc:relation": lemma.etymon,
            "dc:description": format_descent(lemma.descent) if lemma.descent else "",
            "dc:format": " | ".join(lemma.pronunciations),
        }
        found = [(head.id, _membership(lemma, head) | _stated(facts))]
        for other in word.homonyms(lemma):
            found.append(_to(other, HOMONYM_LINK, note="cognate" if related.meeting(lemma, other) else ""))
        for kind, other in related.of(lemma):
            found.append(_to(other, kind, status="guess" if kind == PARENT and lemma.is_guess else ""))
        yield head, found
        for sense in others:
            yield sense, [(head.id, _membership(lemma, sense))]


def _to(lemma: Lemma, kind: str, **metadata: str) -> Link:
    named = {"dc:type": kind, "dc:identifier": lemma.id, "dc:title": lemma.guideword}
    return lemma.senses[0].id, _stated(named | metadata)


def _membership(lemma: Lemma, sense: PlacedSense) -> dict[str, str]:
    confidence = sense.confidence
    return _stated(
        {
            "dc:type": LEMMA_LINK,
            "dc:identifier": lemma.id,
            "confidenceScore": "" if confidence is None else f"{confidence:.3f}",
            "note": sense.basis or "",
            "status": lemma.status,
            "dc:contributor": lemma.labeller_kind,
        }
    )


def _stated(metadata: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in metadata.items() if value}


def _relation(target: str, metadata: dict[str, str]) -> str:
    said = " ".join(map(_attribute, metadata.items()))
    return f'<SenseRelation relType="{RELATION_TYPE}" target={quoted(target)} {said}/>'


@lru_cache(4096)  # most repeat
def _attribute(pair: tuple[str, str]) -> str:
    return f"{pair[0]}={quoted(pair[1])}"


def _document(projection: Projection, identity: dict[str, str]) -> Iterator[str]:
    base, related = projection.lexicon, Links.within(projection)
    yield f"{HEADER}<LexiconExtension {attributes(identity)}>\n"
    yield f"<Extends {attributes(_stated({'ref': base.id, 'version': base.version, 'url': base.url}))}/>\n"
    for word in projection.words:
        entries: dict[str, list[str]] = {}
        for sense, found in links(word, related):
            relations = "".join([_relation(*link) for link in found])
            element = f"  <ExternalSense id={quoted(sense.id)}>{relations}</ExternalSense>\n"
            entries.setdefault(sense.entry_id, []).append(element)
        for entry_id, senses in entries.items():
            yield f"<ExternalLexicalEntry id={quoted(entry_id)}>\n{''.join(senses)}</ExternalLexicalEntry>\n"
    yield "</LexiconExtension>\n</LexicalResource>\n"
