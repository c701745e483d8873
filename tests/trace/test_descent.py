"""Words taken into English."""

import random
from graphlib import TopologicalSorter
from itertools import islice, pairwise, product

import pytest
from tracing import traced

from wn_homonymy.core.lemma import format_descent


def descent(word, table="", old="", **more):
    lemma = traced([f"{word}-1 n a thing"], table, [(word, "A thing.", old)] if old else (), **more)[
        f"{word}-1"
    ]
    return lemma.formation, format_descent(lemma.descent)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("face: Middle_English face < Old_French face < Latin faciēs", "Old French: face < Latin: faciēs"),
        ("throb: Middle_English throbben", "Middle English: throbben"),
        ("coeval: Late_Latin coaevus < Latin con-", "Late Latin: coaevus"),
        (
            "loyal: Middle_French loyal < Old_French , < Latin lēgālis",
            "Middle French: loyal < Old French < Latin: lēgālis",
        ),
        ("verst: Russian верста < French verste", "Russian: верста"),
        ("isotherm: French isotherme < Ancient_Greek ἴσος", "French: isotherme"),
        ("rattle: Old_English hratele < Arabic رطل", "Old English: hratele"),
        ("circuit: Latin circuitus < Chinese 道", "Latin: circuitus"),
        ("girl: Middle_English gerle < Old_English *gyrle", "?Old English: *gyrle"),
        ("pump: Middle_French pompe\npump: Latin x", "Middle French: pompe"),
        ("foreskin: Latin praeputium", ""),
    ],
)
def test_a_descent_has_only_whole_words_that_can_follow_one_another(table, expected):
    assert descent(table.partition(":")[0], table)[1] == expected


def test_a_chain_goes_on_through_the_rows_of_its_last_ancestor():
    english = "frail: Old_French fraile < Latin fragilis\nlivre: French livre"
    table = f"{english}\nfrail: Latin x\nfragilis: Proto-Italic *fragelis"
    assert descent("frail", table)[1] == "Old French: fraile < Latin: fragilis < Proto-Italic: *fragelis"


@pytest.mark.parametrize(
    ("word", "etymology", "expected"),
    [
        ("ejection", "L. ejectio: cf. F. éjection.", ("taken", "Latin: ejectio")),
        ("hiatus", "L., fr. hiare to gape.", ("taken", "Latin: hiatus")),
        ("hump", "Cf. D. homp a lump, LG. hump heap.", ("", "")),
        ("gibbous", "Prob. fr. L. gibbosus.", ("unknown", "?Latin: gibbosus")),
        ("queer", "G. quer oblique.", ("unknown", "?German: quer")),
        ("outrage", "F. outrage, It. oltraggio.", ("taken", "French: outrage")),
        ("lumbosacral", "L. lumbus loin + E. sacral.", ("derived", "Latin")),
        ("scaphoid", "Gr. skaphē a boat + -oid.", ("derived", "Ancient Greek: skaphē")),
    ],
)
def test_an_old_dictionarys_cognates_fragments_and_guesses_are_not_stated_as_etymons(
    word, etymology, expected
):
    assert descent(word, old=etymology) == expected


def test_the_users_dictionary_outranks_the_table_which_outranks_an_old_one():
    table, old = "shamrock: Irish seamróg", "L. samrocus."
    assert descent("shamrock", old=old)[1] == "Latin: samrocus"
    assert descent("shamrock", table, old)[1] == "Irish: seamróg"
    assert descent("shamrock", table, old, own=[("shamrock", "A thing.", "Gael. seamrag.")])[1].endswith(
        "seamrag"
    )


def test_each_homonym_gets_the_chain_that_its_entry_agrees_with():
    senses = ["mole-1 n a small burrowing animal", "mole-2 n a stone wall against the sea"]
    table = "mole: French môle < Latin mōles < Middle_English molle < Middle_Dutch mol"
    old = [("mole", "A stone wall in the sea.", "F. môle."), ("mole", "An animal that burrows.", "OD. mol.")]
    assert [lemma.origin for lemma in traced(senses, table, old).values()] == ["Middle Dutch", "French"]


def test_an_older_review_is_extended_and_cites_no_entry_that_says_otherwise():
    review = {"senses": "hawk%1", "origin": "Old English", "etymon": "hafoc", "source": "gcide:hawk:1"}
    table, old = "hawk: Old_English hafoc < Proto-Germanic *habukaz", [("hawk", "A bird.", "Icel. haukr.")]
    lemma = traced(["hawk-1 n a bird"], table, old, [{**review, "labeller_kind": "human"}])["hawk-1"]
    assert [(x.form, x.source) for x in lemma.descent] == [
        ("hafoc", "reviewer"),
        ("*habukaz", "wiktionary-descent"),
    ]


def reviewed(**descents):
    rows = [{"senses": f"{word}%1", "descent": line, "certainty": "sure"} for word, line in descents.items()]
    return list(traced([f"{word}-1 n {word}" for word in descents], reviews=rows).values())


@pytest.mark.parametrize(
    ("left", "right", "is_one"),
    [
        ("Latin: lēgālis", "Latin: legalis", True),
        ("Latin: portāre", "Latin: portō", True),
        ("Latin: nātiōnem", "Late Latin: natio", True),
        ("Ancient Greek: λόγος", "Ancient Greek: logos", True),
        ("Latin: pellis < Proto-Italic: *pelnis", "Latin: pellis < Proto-Indo-European: *pel-", True),
        ("Latin: mālum < Ancient Greek: μῆλον", "Latin: malum < Proto-Italic: *malos", False),
        ("Old French: temple < Latin: templum", "Old French: temple < Latin: pars", False),
        ("Old English: wiht", "Old English: wiht", False),
        ("Latin: fragilis", "Italian: fragilis", False),
    ],
)
def test_an_etymon_is_one_node_and_its_homonym_another(left, right, is_one):
    ours, theirs = (lemma.descent[0] for lemma in reviewed(aaa=left, bbb=right))
    assert (ours.id == theirs.id) == is_one
    assert not is_one or str(ours) == str(theirs)


def test_doublets_are_the_same_word_by_two_routes():
    lemmas = reviewed(
        shirt="Old English: sċyrte < Proto-Germanic: *skurtijǭ",
        skirt="Old Norse: skyrta < Proto-Germanic: *skurtijǭ",
        skurt="?Proto-Germanic: *skurtijǭ",
        veld="Afrikaans: veld",
        veldt="Afrikaans: veld",
        duct="Latin: ductus < Latin: dūcō",
        duke="Latin: dux < Latin: dūcō",
    )
    assert {x.id: x.doublets for x in lemmas if x.doublets} == {
        "shirt-1": ("skirt-1",),
        "skirt-1": ("shirt-1",),
    }


@pytest.mark.parametrize("seed", range(5))
def test_no_reviews_make_a_cycle_of_etymons(seed):
    draw = random.Random(seed)
    steps = [f"Latin: longword{letter}" for letter in "abcdef"]
    lemmas = reviewed(**{f"word{x}": " < ".join(draw.sample(steps, 3)) for x in "abcdefghij"})
    graph = TopologicalSorter()
    for later, earlier in (pair for lemma in lemmas for pair in pairwise(lemma.descent)):
        graph.add(later.id, earlier.id)
    assert len(list(graph.static_order())) >= len(steps)


def test_a_chain_of_hundreds_and_a_family_of_thousands_are_traced_whole():
    names = ["".join(letters) for letters in islice(product("bcdfgklmnp", repeat=4), 2500)]
    line = " < ".join(f"Latin: verbum{name}" for name in names[:100])
    rows = [{"senses": f"{a}%1", "parents": b} for a, b in pairwise(names[:500])]
    rows += [{"senses": f"{name}%1", "descent": line} for name in names[499:520]]
    rows += [{"senses": f"{name}%1", "parents": names[0]} for name in names[520:]]
    lemmas = traced([f"{name}-1 n {name}" for name in names], reviews=rows)
    assert sum(bool(lemma.parents) for lemma in lemmas.values()) == 2500 - 21
    assert len(lemmas[f"{names[499]}-1"].descent) == 100
