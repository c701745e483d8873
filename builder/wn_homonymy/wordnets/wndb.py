"""A WNDB folder as a WN-LMF lexicon, under an id of its own: its offsets need not be Princeton's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.package import HEADER, attributes, quoted, write_archive
from wn_homonymy.wordnets.records import FOLDED_POS

ID = "wndb"
LICENSE = "https://wordnet.princeton.edu/license-and-commercial-use"
FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
RELATIONS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
_FIRST_EXAMPLE = re.compile(r'[;:]\s*"')
_NOT_FOR_AN_ID = re.compile(r"[^A-Za-z0-9_.]")


def files(folder: Path) -> list[Path]:
    """The files that the lexicon is made from."""
    names = [
        name.format(suffix) for name in ("data.{}", "index.{}", "{}.exc") for suffix in FILE_SUFFIXES.values()
    ]
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise InputError(folder, f"is not a whole WNDB folder: it lacks {', '.join(missing)}")
    return [folder / name for name in [*names, "lexnames"] if (folder / name).is_file()]


def write_lexicon(folder: Path, out: Path) -> None:
    """Write the whole wordnet as a package that `wn.add` takes, so that an extension of it can be loaded."""
    files(folder)
    readme = "WordNet, converted from its database files by wn-homonymy. It has no ILIs, counts or frames.\n"
    with collector_paused():
        write_archive(out, {f"{ID}.xml": as_lmf(folder), "README.md": [readme], "LICENSE": _notice(folder)})


def as_lmf(folder: Path) -> Iterator[str]:
    from wn_homonymy.wordnets.nltk_reader import open_wndb

    with open_wndb(folder) as reader:
        version = reader.get_version() or "0"
        identity = {"id": ID, "label": f"WordNet {version} from its database files", "language": "en"}
        identity |= {"email": "", "license": LICENSE, "version": version}
        yield f"{HEADER}<Lexicon {attributes(identity)}>\n"
        synsets = {_synset_id(s.pos(), s.offset()): s for s in reader.all_eng_synsets()}
        yield from _entries(reader, synsets)
        definitions = _definitions(folder)
        yield from (_synset(id, synset, definitions[id]) for id, synset in synsets.items())
        yield "</Lexicon>\n</LexicalResource>\n"


# NLTK has no public way to a word's sense order, nor to all of a synset's pointers.
def _entries(reader: Any, synsets: dict[str, Any]) -> Iterator[str]:
    inflections = defaultdict(list)
    for pos in FILE_SUFFIXES:
        for inflected, names in reader._exception_map[pos].items():
            for name in names:
                inflections[name, pos].append(inflected)
    for index, offsets in sorted(reader._lemma_pos_offset_map.items()):
        for pos in FILE_SUFFIXES:
            spellings: dict[str, dict[str, str]] = defaultdict(dict)  # `Turkey` and `turkey` are two entries
            for number, offset in enumerate(offsets.get(pos, ()), 1):
                for lemma in synsets[_synset_id(pos, offset)].lemmas():
                    if lemma.name().lower() == index:
                        spellings[lemma.name()].setdefault(offset, _sense(lemma, number, synsets))
            for name, senses in spellings.items():
                others = dict.fromkeys(form for form in inflections.get((name, pos), ()) if form != name)
                yield (
                    f'<LexicalEntry id="{_id(name, pos)}" index={quoted(index)}>'
                    f'<Lemma writtenForm={_written(name)} partOfSpeech="{pos}"/>'
                    f"{''.join(f'<Form writtenForm={_written(form)}/>' for form in others)}\n"
                    f"{''.join(senses.values())}</LexicalEntry>\n"
                )


def _sense(lemma: Any, number: int, synsets: dict[str, Any]) -> str:
    synset = lemma.synset()
    relations = {
        _relation("SenseRelation", symbol, _sense_id(synsets[_synset_id(pos, offset)].lemmas()[member]))
        for (name, symbol), targets in synset._lemma_pointers.items()
        if name == lemma.name()
        for pos, offset, member in targets
    }
    return (
        f'<Sense id="{_sense_id(lemma)}" synset="{_synset_id(synset.pos(), synset.offset())}" n="{number}" '
        f"dc:identifier={quoted(_key(lemma))}>{''.join(sorted(relations))}</Sense>\n"
    )


def _synset(id: str, synset: Any, definition: str) -> str:
    members = " ".join(dict.fromkeys(map(_sense_id, synset.lemmas())))
    relations = {
        _relation("SynsetRelation", symbol, _synset_id(pos, offset))
        for symbol, targets in synset._pointers.items()
        for pos, offset in targets
    }
    return (
        f'<Synset id="{id}" ili="" partOfSpeech="{synset.pos()}" members="{members}" '
        f"lexfile={quoted(synset.lexname())}><Definition>{escape(definition)}</Definition>"
        f"{''.join(sorted(relations))}"
        f"{''.join(f'<Example>{escape(example)}</Example>' for example in synset.examples())}</Synset>\n"
    )


def _definitions(folder: Path) -> dict[str, str]:
    """Each gloss up to its first example. NLTK's own definitions keep the examples' authors."""
    definitions = {}
    for pos, suffix in FILE_SUFFIXES.items():
        for line in (folder / f"data.{suffix}").read_text("utf-8").splitlines():
            if line[:1].isdigit():
                gloss = line.partition("|")[2]
                definitions[_synset_id(pos, int(line[:8]))] = _FIRST_EXAMPLE.split(gloss)[0].strip("; ")
    return definitions


def _notice(folder: Path) -> list[str]:
    """The licence, which each data file carries as its numbered first lines."""
    lines = (folder / "data.adv").read_text("utf-8", "replace").splitlines()
    return [f"{line.strip().partition(' ')[2]}\n" for line in lines if line.startswith(" ")]


def _relation(element: str, symbol: str, target: str) -> str:
    return f'<{element} relType="{RELATIONS.get(symbol, "other")}" target="{target}"/>'


def _synset_id(pos: str, offset: int) -> str:
    return f"{ID}-{offset:08d}-{FOLDED_POS[pos]}"


def _key(lemma: Any) -> str:
    """As in `index.sense`, where `Earth` and `earth` in one synset share the key of the first."""
    name = lemma.name().lower()
    return str(next(twin for twin in lemma.synset().lemmas() if twin.name().lower() == name).key())


def _sense_id(lemma: Any) -> str:
    # Made from the key, so that an extension fits any copy of the wordnet, whatever its offsets.
    return _id(lemma.name(), _key(lemma).rpartition("%")[2].replace(":", "."))


def _id(*parts: str) -> str:
    return "-".join([ID, *(_NOT_FOR_AN_ID.sub(lambda match: f"-{ord(match[0]):x}-", part) for part in parts)])


def _written(name: str) -> str:
    return quoted(name.replace("_", " "))
