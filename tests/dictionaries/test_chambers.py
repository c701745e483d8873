"""The Chambers parser, on invented paragraphs in the transcription's markup."""

import random
import textwrap

import pytest

from wn_homonymy.core.entry import Etymon, Formation, Reference
from wn_homonymy.dictionaries.chambers import read_chambers
from wn_homonymy.dictionaries.chambers.notation import NOTATION
from wn_homonymy.languages import language
from wn_homonymy.support.errors import InputError

PARAGRAPHS = [
    "BOX, boks, _n._ a lidded case: (_Shak._) a coffin: a booth (at a fair), &c.--_v.t._ to pack:--_pr.p._ "
    "box'ing.--_ns._ BOX'ER, a packer:--_fem._ BOX'ERESS; BOX'ING, planks for cases.--_adj._ used in packing."
    "--_n._ BOX'-CAR, -VAN, a closed wagon.--BOX UP, or IN, to confine. [A.S. _b[=o]x_--L. _buxus_; Ger. "
    "_büchse_.]",
    "BOX, boks, _n_. a slap.--_vs.i._ BOX, to spar; BOX'LE, to spar feebly.--_n._ BOX'ER. [Ety. dub.]",
    "BOX, boks, _v.t._ (_Scot._) to panel: to line. [Prob. from the foregoing.]",
    "BOKS. See BOX.",
    "BOXE, _n._ (_Spens._). Same as BOX (2).",
    "BOXLE. See BOX.",
    "BIND, b[=i]nd, _v.t._ to tie.--_n._ a knot:--_pl._ BINDS, fetters. [L. _con_, together, _vinc[=i]re_.]",
    "BOUND, _pa.t._ and _pa.p._ of BIND.",
    "COLOUR, kul'ur, COLLOR, kol'or, _adj._ and _n._ hue.--Also CULL'ER.--_adjs._ C[=O]LOR'IC, -AL. [_Fr._]",
    "PING. See PONG.",
    "PONG. See PING.",
]


def volume(paragraphs=PARAGRAPHS, part=1, parts=1):
    blocks = [
        f"An invented Twentieth Century Dictionary\n(part {part} of {parts})",
        "PREFACE, pref'as, _n._ not an entry.",
        "CHAMBERS'S\nTWENTIETH CENTURY\nDICTIONARY.",
        *(textwrap.fill(text, 75, break_on_hyphens=False, break_long_words=False) for text in paragraphs),
        "PREFIXES AND SUFFIXES.",
        "BOX, boks, _n._ not an entry either.",
        "ADDENDA.",
        f"RADIO{'ABCD'[part - 1]}, r[=a]'di-o, _n._ a late arrival.",
        "*** END OF THIS BOOK ***",
    ]
    return "\n\n".join(blocks)


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "chambers.txt"
    path.write_text(volume(), "latin-1", newline="\r\n")
    return path


@pytest.fixture
def look_up(book):
    return lambda wordform: read_chambers(book, {wordform}).get(wordform, ())


def senses(entry):
    return [(definition.pos, definition.text, *sorted(definition.labels)) for definition in entry.definitions]


def test_each_paragraph_is_a_homograph(look_up):
    assert {entry.id: senses(entry) for entry in look_up("box")} == {
        "box:1": [("n", "a lidded case"), ("n", "a coffin", "obsolete"), ("n", "a booth"), ("v", "to pack")],
        "box:2": [("n", "a slap"), ("v", "to spar")],
        "box:3": [("v", "to panel", "dialect"), ("v", "to line", "dialect")],
    }


def test_etymologies(look_up):
    case, slap, panel = (entry.etymology for entry in look_up("box"))
    assert case.origins == (Etymon("ang", "bōx"),)
    assert case.ancestors == (Etymon("ang", "bōx"), Etymon("la", "buxus"))
    assert slap.formation == Formation.UNKNOWN
    assert panel.derived_from == (Reference("box", "box:2"),)
    assert look_up("bind")[0].etymology.origins == (Etymon("la", "vincīre"),)
    assert look_up("colour")[0].etymology.origins == (Etymon("fr", ""),)
    assert look_up("box")[0].etymology_text == "A.S. bōx—L. buxus; Ger. büchse."


def test_a_run_on_has_an_entry_under_each_head(look_up):
    packer, fighter = look_up("boxer")
    assert senses(packer) == [("n", "a packer")]
    assert senses(fighter) == [("n", "one who or that which serves to spar")]
    assert packer.etymology.formation == Formation.DERIVED
    assert packer.etymology.origins == (Etymon("ang", "bōx"),)
    assert [entry.etymology.derived_from for entry in (packer, fighter)] == [
        (Reference("box", "box:1"),),
        (Reference("box", "box:2"),),
    ]


@pytest.mark.parametrize(
    ("wordform", "expected"),
    [
        ("boxing", [[("n", "planks for cases"), ("a", "used in packing")]]),
        ("box-van", [[("n", "a closed wagon")]]),
        ("boxcar", [[("n", "a closed wagon")]]),
        ("binds", [[("n", "fetters")]]),
        ("bound", [[("a", "to tie")]]),
        ("collor", [[("n", "hue"), ("a", "hue")]]),
        ("culler", [[("n", "hue"), ("a", "hue")]]),
        ("color", [[("n", "hue"), ("a", "hue")]]),
        ("colorical", [[("a", "pertaining to hue")]]),
        ("boxe", [[("n", "a slap", "obsolete", "variant")]]),
        ("boxle", [[("v", "to spar feebly")]]),
        ("radioa", [[("n", "a late arrival")]]),
        ("in", []),
        ("preface", []),
        ("ping", []),
    ],
)
def test_wordforms(look_up, wordform, expected):
    assert [senses(entry) for entry in look_up(wordform)] == expected


def test_a_bare_cross_reference_brings_in_every_homograph(look_up):
    assert [(entry.id, entry.etymology.derived_from[0].entry) for entry in look_up("boks")] == [
        ("boks:1", "box:1"),
        ("boks:2", "box:2"),
        ("boks:3", "box:3"),
    ]


SNARES = [
    "GLIM, glim, _adj._ dull.--_v._ to dim.--_ns._ GLIM'NESS; GLIM'-POD, or TWILL, a weed.--_adj._ GLIM'AL, "
    "dusky.--_n._ a night song--also GLAIL. [A.S. _glim_.]",
    "SNOR, SNORR, snor, the husk of a nut: any rind. [Dan. _snorre_.]",
    "SNOR, SNORR, snor, _n._ a hum.",
    "SNORR. Same as SNOR.",
    "TROLE, tr[=o]l, TWILL, twil, _n._ a pond fish. [Fr. _trole_.]",
    "TROLÉ, tr[=o]-l[=a]', _n._ a pastry. [Fr.]",
    "TROAL. Same as TROLE.",
    "TWILL, twil, _n._ a cloth.",
]


@pytest.mark.parametrize(
    ("wordform", "expected"),
    [
        ("glimness", {1: [("n", "the state of being dull")]}),
        ("glail", {1: [("n", "a night song")]}),
        ("snor", {1: [("n", "the husk of a nut"), ("n", "any rind")], 2: [("n", "a hum")]}),
        (
            "snorr",
            {1: [("n", "a hum")], 2: [("n", "the husk of a nut", "variant"), ("n", "any rind", "variant")]},
        ),
        ("troal", {1: [("n", "a pond fish", "variant")]}),
        ("twill", {1: [("n", "a pond fish", "variant")], 2: [("n", "a cloth")]}),
    ],
)
def test_senses_reach_the_right_word(book, look_up, wordform, expected):
    book.write_text(volume(SNARES), "latin-1")
    assert {int(entry.id[-1]): senses(entry) for entry in look_up(wordform)} == expected


def test_an_etymology_says_whose_it_is(book, look_up):
    book.write_text(volume(SNARES), "latin-1")
    assert [entry.etymology_text for word in ("glimness", "trole", "troal") for entry in look_up(word)] == [
        "under GLIM: A.S. glim.",
        "Fr. trole.",
        "under TROLÉ: Fr.",
        "under TROLE: Fr. trole.",
    ]


def test_every_language_code_is_known():
    assert [code for code in NOTATION.languages.values() if not language(code)] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_volume_saved_again_reads_the_same(book, encoding):
    expected = read_chambers(book, {"box"})
    book.write_text(volume(), encoding)
    assert read_chambers(book, {"box"}) == expected


def test_a_folder_is_read_in_order_of_parts_and_must_be_whole(tmp_path):
    (tmp_path / "a.txt").write_text(volume(["BOX, boks, _n._ second."], 2, 2), "latin-1")
    with pytest.raises(InputError, match="holds parts 2; it needs each volume"):
        read_chambers(tmp_path, {"box"})
    (tmp_path / "b.txt").write_text(volume(["BOX, boks, _n._ first."], 1, 2), "latin-1")
    entries = read_chambers(tmp_path, {"box"})["box"]
    assert [senses(entry) for entry in entries] == [[("n", "first")], [("n", "second")]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (volume().encode()[:900], "cut off"),
        (b"word,definition\n", "not a volume of Chambers"),
        (bytes(range(256)), "not text"),
        (volume(["BOX, _n._ " + "long " * 20_000]).encode(), "over 50,000 characters"),
    ],
    ids=["empty", "truncated", "table", "binary", "endless entry"],
)
def test_bad_files(book, content, cause):
    book.write_bytes(content)
    with pytest.raises(InputError, match=cause) as error:
        read_chambers(book, {"box"})
    assert error.value.path == book


def damaged(generator):
    scraps = [*"_[](){}<>:;,.'-#=É ", "--", "_n._", "<n>", "{obsolete}", "BOX", "See ", "Also ", "[=a]"]
    text = generator.choice(PARAGRAPHS)
    for _ in range(generator.randrange(6)):
        start = generator.randrange(len(text) + 1)
        scrap = generator.choice(scraps) * generator.choice([0, 1, 1, 30])
        text = text[:start] + scrap + text[start + generator.randrange(6) :]
    return text


@pytest.mark.parametrize("seed", range(20))
def test_damaged_paragraphs_give_sound_entries_whatever_else_is_wanted(book, seed):
    generator = random.Random(seed)
    book.write_text(volume([damaged(generator) for _ in range(60)]), "utf-8")
    entries = read_chambers(book, {"box", "boxer", "boks", "boxe", "bound", "color", "ping"})
    assert entries["box"]
    for wordform, found in entries.items():
        assert len({entry.id for entry in found}) == len(found)
        for entry in found:
            assert entry.id.startswith(f"{wordform}:") and entry.wordform == wordform
            assert entry.definitions and all(definition.text.strip() for definition in entry.definitions)
            assert entry.id not in [parent.entry for parent in entry.etymology.derived_from]
    assert read_chambers(book, {"boxer"}).get("boxer") == entries.get("boxer")


def test_the_real_book(shared_data):
    first_volume = shared_data / "dictionaries" / "chambers-1908" / "37683-8.txt"
    entries = read_chambers(first_volume, {"bank", "banking", "color"})
    assert [entry.etymology.origins[0].language for entry in entries["bank"]] == ["gmq", "fro", "fr"]
    assert entries["banking"][0].etymology.derived_from == (Reference("bank", "bank:3"),)
    assert len(entries["color"]) == 1
