"""A small invented wordnet and dictionary, for tests that need a real build.

Homonyms: bank (money n+v, river n), bat (animal n, club n+v), and batty, which inherits from bat.
One lemma: newspaper, con, ha-ha, o'clock, null. No dictionary has zorble. Otter has one sense: out of scope.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from xml.sax.saxutils import escape, quoteattr

# sense key, gloss, and the entry that it belongs to with its origin and etymon
SENSES = [
    ("bank%1:17:01::", "the sloping ground at the edge of a river", "2", "Old Norse", "bakki"),
    ("bank%1:14:00::", "a firm that keeps and lends people's money", "1", "French", "banque"),
    ("bank%1:06:00::", "the building of a firm that keeps money", "1", "French", "banque"),
    ("bank%2:40:00::", "pay money into an account with a firm", "1", "French", "banque"),
    ("bat%1:05:00::", "a small furry animal that flies at night", "1", "Swedish", "backa"),
    ("bat%1:06:00::", "a wooden stick for hitting the ball in a game", "2", "Old English", "batt"),
    ("bat%2:35:00::", "hit the ball with a wooden stick", "2", "Old English", "batt"),
    ("batty%3:01:00::", "full of small furry animals that fly at night", "1", "", ""),
    ("batty%3:01:01::", "shaped like a wooden stick for hitting a ball", "1", "", ""),
    ("con%1:04:00::", "a trick that wins trust and then money", "1", "", ""),
    ("con%2:41:00::", "win trust and then money by a trick", "1", "", ""),
    ("ha-ha%1:06:00::", "a sunken wall at the edge of a lawn", "1", "French", "haha"),
    ("ha-ha%1:06:01::", "the ditch beside a sunken wall", "1", "French", "haha"),
    ("newspaper%1:10:00::", "printed sheets with the day's news", "1", "", ""),
    ("newspaper%1:14:00::", "a company that prints the day's news", "1", "", ""),
    ("null%1:23:00::", 'a quantity of nothing, written <b>0</b> & called "nil"', "1", "Latin", "nullus"),
    ("null%3:00:00::", "=amounting to nothing", "1", "Latin", "nullus"),
    ("o'clock%4:02:00::", "by the hour that the clock shows", "1", "", ""),
    ("o'clock%4:02:01::", "in the direction of that hour on a clock", "1", "", ""),
    ("otter%1:05:00::", "a sleek animal that fishes in rivers", "1", "Old English", "otor"),
    ("zorble%1:06:00::", "a gadget with no use", "", "", ""),
    ("zorble%2:36:00::", "make a gadget with no use", "", "", ""),
]
DERIVATIONS = {
    "bank%2:40:00::": "bank%1:14:00::",
    "bat%2:35:00::": "bat%1:06:00::",
    "batty%3:01:00::": "bat%1:05:00::",
    "batty%3:01:01::": "bat%1:06:00::",
}
POS = {"1": "n", "2": "v", "3": "a", "4": "r"}
LEXFILES = {"n": "noun.artifact", "v": "verb.contact", "a": "adj.all", "r": "adv.all"}


def _word(key):
    return key.partition("%")[0], POS[key.partition("%")[2][0]]


def write_wordnet(path: Path, senses=SENSES, version="1", ilis=None) -> Path:
    """`toy:1`. Sense n is `toy-s<n>`, with the synset `toy-<n>` and the ILI `i<900000+n>` or from `ilis`."""
    numbers = {sense[0]: number for number, sense in enumerate(senses)}
    entries, synsets = {}, []
    for number, (key, gloss, *_) in enumerate(senses):
        pos = _word(key)[1]
        target = numbers.get(DERIVATIONS.get(key))
        link = "" if target is None else f'<SenseRelation relType="derivation" target="toy-s{target}"/>'
        entries.setdefault(_word(key), []).append(
            f'<Sense id="toy-s{number}" synset="toy-{number}" dc:identifier={quoteattr(key)}>{link}</Sense>'
        )
        ili = (ilis or {}).get(key, f"i{900000 + number}")
        synsets.append(
            f'<Synset id="toy-{number}" ili="{ili}" partOfSpeech="{pos}" lexfile="{LEXFILES[pos]}">'
            f"<Definition>{escape(gloss)}</Definition></Synset>"
        )
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">',
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">',
        f'<Lexicon id="toy" label="Toy wordnet" language="en" email="" license="CC0" version="{version}">',
        *(
            f'<LexicalEntry id="toy-e{number}"><Lemma writtenForm={quoteattr(form)} partOfSpeech="{pos}"/>'
            f"{''.join(found)}</LexicalEntry>"
            for number, ((form, pos), found) in enumerate(entries.items())
        ),
        *synsets,
        "</Lexicon></LexicalResource>",
    ]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_dictionary(path: Path, senses=SENSES) -> Path:
    rows = ["wordform\tentry\tpos\tdefinition\torigin\tetymon"]
    for key, gloss, entry, origin, etymon in senses:
        if entry:
            rows.append("\t".join((_word(key)[0], entry, _word(key)[1], f"Meaning {gloss}.", origin, etymon)))
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path


REVIEWS = """wordform\tsenses\torigin\tetymon\tsource\treason\tlabeller_kind\tlabeller
bat\tbat%1:05:00::\tSwedish\tbacka\ttable:bat:1\tThe animal is a <i>Norse</i> word.\tmodel\ttoy-model
bat\tbat%1:06:00:: bat%2:35:00::\tOld English\tbatt\treviewer\tThe stick is native.\tmodel\ttoy-model
"""


def write_recipe(folder: Path, senses=SENSES, reviews=REVIEWS, **wordnet) -> Path:
    """A recipe with its sources, ready to be built or cut. Only *bat* is reviewed."""
    folder.mkdir(exist_ok=True)
    write_wordnet(folder / "toy.xml", senses, **wordnet)
    write_dictionary(folder / "toy.tsv", senses)
    (folder / "reviews.tsv").write_text(reviews, encoding="utf-8")
    (folder / "recipe.toml").write_text(
        'evidence = "evidence"\nids = "ids.tsv"\nreviews = "reviews.tsv"\nprevious = "current"\n'
        '[[wordnets]]\npath = "toy.xml"\n'
        '[[dictionaries]]\nkind = "table"\npath = "toy.tsv"\nlicense = "CC0"\ncredit = "Toy dictionary"\n'
    )
    return folder / "recipe.toml"


def contents(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_dtd(path: Path) -> Path:
    """A stand-in for the WN-LMF DTD, which allows what an extension of ours holds in any order."""
    elements = "LexicalResource LexiconExtension Extends ExternalLexicalEntry ExternalSense SenseRelation"
    attributes = (
        "xmlns:dc id label language email license version url citation ref relType target confidenceScore "
        "note status dc:contributor dc:description dc:identifier dc:relation dc:source dc:subject "
        "dc:title dc:type dc:format"
    )
    allowed = " ".join(f"{name} CDATA #IMPLIED" for name in attributes.split())
    path.write_text("".join(f"<!ELEMENT {x} ANY>\n<!ATTLIST {x} {allowed}>\n" for x in elements.split()))
    return path


def cut(recipe: Path, **options):
    """Replace the recipe's own release. A cut skips no check, so it needs a DTD."""
    from wn_homonymy.pipeline import build

    with TemporaryDirectory() as data, patch.dict(os.environ, WN_HOMONYMY_DATA=data):
        Path(data, "schemas").mkdir()
        write_dtd(Path(data, "schemas", "WN-LMF-1.4.dtd"))
        return build(recipe, cut=True, **options)
