import random

import pytest

from wn_homonymy.core.entry import Etymology, Formation, Reference
from wn_homonymy.dictionaries.etymology import Mention, Notation, read_etymology
from wn_homonymy.dictionaries.gcide.notation import NOTATION
from wn_homonymy.languages import language

DASHED = Notation(
    {"A.S.": "ang", "Fr.": "fr", "O. Fr.": "fro", "L.": "la", "Ger.": "de", "M. E.": "enm"},
    reference=r"\b[A-Z]{2,}\b|_\w+_",
    descent="--",
)


def spelled(etymons):
    return " ".join(f"{etymon.language}:{etymon.form}" for etymon in etymons)


def named(references):
    return " ".join(reference.wordform for reference in references)


@pytest.mark.parametrize(
    ("text", "origins", "ancestors"),
    [
        ("OE. snorpe, AS. snorp; akin to G. schnorf, L. norpus.", "ang:snorp", "enm:snorpe ang:snorp"),
        (
            "F. glimpe, fr. L. glimpa a jar, fr. glimpere to pour.",
            "fr:glimpe",
            "fr:glimpe la:glimpa la:glimpere",
        ),
        ("F., fr. L. glimpa: cf. It. glimpo.", "fr:", "fr: la:glimpa"),
        ("F. glimpe, or It. glimpo.", "fr:glimpe it:glimpo", "fr:glimpe it:glimpo"),
        ("Prob. fr. D. snorp.", "nl:snorp", "nl:snorp"),
        ("OE. snorpe; akin to E. snip, and of Scand. origin.", "gmq:", "enm:snorpe gmq:"),
        ("F. glimpe, of uncertain origin.", "fr:glimpe", "fr:glimpe"),
        ("F. glimpe (cf. G. glimpf), fr. L. glimpa.", "fr:glimpe", "fr:glimpe la:glimpa"),
        ("AS. snorp; influenced by F. norpe.", "ang:snorp", "ang:snorp"),
        ("AS. sn?rp.", "ang:", "ang:"),
        ("Contr. fr. Scot. snorpet.", "sco:snorpet", "sco:snorpet"),
        ("Malay glimpu.", "ms:glimpu", "ms:glimpu"),
        ("OE. snorpe.", "enm:snorpe", "enm:snorpe"),
        # No descent is claimed.
        ("Cf. Icel. snorpa, Sw. snorp.", "non:snorpa", ""),
        ("Akin to D. snorp; cf. AS. snorpian.", "ang:snorpian", ""),
        ("Akin to D. snorp, Dan. snorpe.", "gem:", ""),
        ("OE. snorpe; akin to D. snorp.", "enm:snorpe", "enm:snorpe"),
    ],
)
def test_a_word_is_taken_from_its_origin(text, origins, ancestors):
    etymology = read_etymology(text, NOTATION)
    assert etymology.formation is Formation.TAKEN
    assert (spelled(etymology.origins), spelled(etymology.ancestors)) == (origins, ancestors)


@pytest.mark.parametrize(
    ("text", "formation", "parents", "compared"),
    [
        ("From {Snorp}, n.", "derived", "snorp", ""),
        ("From Snorp a hill.", "derived", "snorp", ""),
        ("See 2d {Snorp}, and cf. {Glimp}.", "derived", "snorp", "glimp"),
        ("Cf. F. snorper. See {Snorp}.", "derived", "snorp", ""),
        ("Pref. be- + snorp.", "derived", "snorp", ""),
        ("Snorp + -ish.", "derived", "snorp", ""),
        ("After + snorp.", "derived", "after snorp", ""),
        ("A corruption of snorp.", "derived", "snorp", ""),
        ("F. glimpe. See {Snorp}.", "taken", "", "snorp"),
        ("Akin to G. schnorf. See {Snorp}.", "taken", "", "snorp"),
        ("Abbrev. fr. snorpington.", "clipping", "snorpington", ""),
        ("Acronym, from Slow Night Owl Radio Post.", "acronym", "", ""),
        ("From Snorpe, a town on the coast.", "name", "", ""),
        ("Named after its maker.", "name", "", ""),
        ("Prob. of imitative origin; cf. D. snorpen.", "imitative", "", ""),
        ("OE. snorpe; of uncertain origin, perh. fr. F. norpe.", "unknown", "", ""),
        ("Etymol. uncertain. Cf. {Snorp}.", "unknown", "", "snorp"),
        ("Perh. from the root of snorp.", "absent", "", "snorp"),
        ("See {Snorpo-}.", "absent", "", ""),
    ],
)
def test_formations_and_references(text, formation, parents, compared):
    etymology = read_etymology(text, NOTATION)
    assert etymology.formation == formation
    assert (named(etymology.derived_from), named(etymology.compare)) == (parents, compared)
    assert bool(etymology.origins) == (formation == "taken")


@pytest.mark.parametrize(
    ("text", "formation", "ancestors", "parents"),
    [
        (
            "O. Fr. _glimpe_--L. _glimpa_--_glimpere_, to pour.",
            "taken",
            "fro:glimpe la:glimpa la:glimpere",
            "",
        ),
        ("A.S. _snorp_; Ger. _schnorf_.", "taken", "ang:snorp", ""),
        ("M. E. _snorpe_; A.S. _snorp_.", "taken", "enm:snorpe ang:snorp", ""),
        ("Short for SNORPINGTON.", "clipping", "", "snorpington"),
        ("A variant of _snorp_.", "derived", "", "snorp"),
        ("Ety. dub.", "unknown", "", ""),
        ("Imit.", "imitative", "", ""),
    ],
)
def test_another_notation(text, formation, ancestors, parents):
    found = read_etymology(text, DASHED)
    assert (found.formation, spelled(found.ancestors), named(found.derived_from)) == (
        formation,
        ancestors,
        parents,
    )


def test_the_dictionary_resolves_or_rejects_each_mention():
    mentions = []

    def resolve(mention):
        mentions.append(mention)
        return Reference("snorp", "snorp:2") if mention.wordform == "snorp" else None

    etymology = read_etymology("See {Glimp}, and 2d {Snorp}, v. t.", NOTATION, resolve)
    assert etymology.derived_from == (Reference("snorp", "snorp:2"),)
    assert mentions[1] == Mention("snorp", 2, ", v. t.")


def test_no_text_is_no_etymology():
    assert read_etymology("", NOTATION) == Etymology()


def test_every_language_code_is_known():
    for code in set(NOTATION.codes.values()):
        assert language(code).code == code


@pytest.mark.parametrize("notation", [NOTATION, DASHED])
def test_any_text_gives_a_consistent_etymology(notation):
    pieces = "AS. A.S. OE. F. L. E. Ger. fr. cf. See akin or + -- ; , . ( ) { } _ 2d snorp {Snorp} _x_ SNORP"
    pieces = [*pieces.split(), "of uncertain origin", "Abbrev. of", "imit.", "named after", "ā?"]
    chance = random.Random(0)
    for _ in range(2000):
        text = "".join(
            chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randrange(14))
        )
        found = read_etymology(text, notation)
        assert bool(found.origins) == (found.formation is Formation.TAKEN), text
        assert found.derived_from or found.formation is not Formation.DERIVED, text
        assert not set(found.derived_from) & set(found.compare), text
        assert all(language(etymon.language) for etymon in found.origins + found.ancestors), text
