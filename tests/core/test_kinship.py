import pytest

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Etymon, Lemma
from wn_homonymy.release.tables import StoredLayer, write_layer


def made(word, *parents, **more):
    return Lemma(f"{word}-1", word, "curated", parents=tuple(f"{parent}-1" for parent in parents), **more)


def taken(word, *forms, **more):
    steps = (Etymon("Latin", x.strip("?"), f"la:{x.strip('?')}", "reviewer", "?" in x) for x in forms)
    return made(word, descent=tuple(steps), **more)


@pytest.fixture(params=["in memory", "stored"])
def kin(request, tmp_path):
    def make(*lemmas):
        words = {lemma.wordform: lemma for lemma in sorted(lemmas, key=lambda lemma: lemma.wordform)}
        rows = {x: (Placement(x, x, "n", None, Basis.RULE, {"curated": f"{x}-1"}),) for x in words}
        layer = Layer(rows, {form: (lemma,) for form, lemma in words.items()})
        if request.param == "stored":
            write_layer(layer, tmp_path)
            layer = StoredLayer(tmp_path, lambda name: (tmp_path / name).read_bytes())
        return Kinship(layer, "curated"), words

    return make


WORDS = (
    taken("frail", "fraile", "fragilis", "frango"),
    taken("fragile", "fragilis", "frango"),
    taken("fray", "?frango"),
    made("frailty", "frail"),
    made("frailness", "frail"),
    made("frailish", "frail", is_guess=True),
    taken("color", "color", respellings=("colour-1",)),
    taken("colour", "color", respellings=("color-1",)),
    made("colorful", "color"),
    made("coloured", "colour"),
    made("frailcolor", "frail", "color"),
)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("frail", "fragile", "la:fragilis"),
        ("frailty", "fragile", "la:fragilis"),
        ("frailty", "frailness", "frail-1"),
        ("frailty", "frail", "frail-1"),
        ("frail", "frail", "frail-1"),
        ("colorful", "coloured", "color-1"),
        ("frail", "color", None),
        ("fray", "frail", None),
        ("frailish", "frail", None),
    ],
)
def test_the_nearest_common_ancestor_either_way_round(kin, a, b, expected):
    kinship, words = kin(*WORDS)
    found = kinship.common_ancestor(words[a], words[b]), kinship.common_ancestor(words[b], words[a])
    assert [x and x.id for x in found] == [expected, expected]


def test_ancestors_come_nearest_first(kin):
    kinship, words = kin(*WORDS)
    assert [x.id for x in kinship.ancestors(words["frailty"])] == [
        "frail-1",
        "la:fraile",
        "la:fragilis",
        "la:frango",
    ]


def test_a_family_does_not_spread_through_the_other_half_of_a_compound(kin):
    kinship, words = kin(*WORDS)
    assert [x.wordform for x in kinship.family(words["frailty"])] == ["frail", "frailcolor", "frailness"]
    assert [x.wordform for x in kinship.family(words["color"])] == [
        "colorful",
        "colour",
        "coloured",
        "frailcolor",
    ]


def test_a_long_chain_and_a_cycle_end(kin):
    size = 3000
    kinship, words = kin(*(made(f"w{n}", f"w{(n + 1) % size}", f"w{(n + 2) % size}") for n in range(size)))
    assert len(kinship.ancestors(words["w0"])) == len(kinship.family(words["w0"])) == size - 1
