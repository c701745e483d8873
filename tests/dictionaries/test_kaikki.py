import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.core.entry import Formation, Reference
from wn_homonymy.dictionaries import dictionary_digest, kaikki, read_dictionary
from wn_homonymy.languages import language
from wn_homonymy.support.errors import InputError

PACKERS = {".jsonl": bytes, ".gz": gzip.compress, ".xz": lzma.compress, ".bz2": bz2.compress}


def record(**fields):
    return {"word": "zib", "lang_code": "en", "pos": "noun", "senses": [{"glosses": ["A peg."]}], **fields}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def read(folder, content, suffix=".jsonl"):
    (path := folder / f"kaikki{suffix}").write_bytes(content)
    return read_dictionary("kaikki", path, {"zib"})["zib"]


def template(call, expansion=""):
    name, *arguments = call.split("|")
    return {"name": name, "args": {str(n): a for n, a in enumerate(arguments, 1)}, "expansion": expansion}


def etymology(folder, markup):
    """Read "From {bor|en|fr|zibe=French zibe}.": each template with its expansion."""
    parts = markup.replace("}", "{").split("{")
    templates = [template(*part.split("=")) for part in parts[1::2]]
    text = "".join(part.partition("=")[2] if n % 2 else part for n, part in enumerate(parts))
    return read(folder, lines(record(etymology_text=text, etymology_templates=templates)))[0].etymology


@pytest.mark.parametrize(
    ("markup", "formation", "origins", "parents"),
    [
        ("From {inh|en|enm|zibbe=ME zibbe}, from {inh|en|ang|zib=OE zib}.", "taken", ["ang zib"], []),
        ("{bor+|en|fr|zibe=From French zibe}, from {der|en|LL.|ziba=LL ziba}.", "taken", ["fr zibe"], []),
        (
            "From {bor|en|fr|za=F za} or {bor|en|nl|zo=D zo}, from {der|en|la|zu=L zu}",
            "taken",
            ["fr za", "nl zo"],
            [],
        ),
        ("From {der|en|fr|za=F za} or zaa, from {der|en|la|zu=L zu}.", "taken", ["fr za"], []),
        ("Of {der|en|gem|-=Germanic} origin.", "taken", ["gem "], []),
        ("{etymon|en|:bor|it:zibo<id:peg>}", "taken", ["it zibo"], []),
        (
            "{etymon|en|:inh|enm:zibbe}Etymology tree\nOld Norse zibbi\nMiddle English zibbe\nEnglish zib\n"
            "Inherited from Middle English zibbe, from Old Norse zibbi.",
            *("taken", ["non zibbi"], []),
        ),
        ("PIE word\n *zib\nFrom {inh|en|ang|zib=OE zib}.", "taken", ["ang zib"], []),
        (
            "PIE word\n *zi\nEtymology tree\nEnglish zib\n PIE word\n *zo\nFrom {inh|en|ang|zib=OE zib}.",
            *("taken", ["ang zib"], []),
        ),
        ("{etymon|en|bor|unc|it>zibo>peg|influence|en>zob>pin}", "taken", ["it zibo"], []),
        ("{etymon|en|af|zi>peg|en>-b>small}", "derived", [], ["zi"]),
        ("{etymon|en|zibber<id:peg>|:influence|zob}", "derived", [], ["zibber"]),
        ("{etymon|en|:bor|es-MX:zibo}", "taken", ["es-MX zibo"], []),
        (
            "{etymon|en|:bor|fr:za}From {bor|en|fr|za=F za} or {bor|en|nl|zo=D zo}.",
            *("taken", ["fr za", "nl zo"], []),
        ),
        ("From {bor|en|es,pt|zo=S and P zo}, from {der|en|la|zu=L zu}.", "taken", ["es zo", "pt zo"], []),
        ("From {inh|en|enm-nor|zib=ME zib}, from {der|en|non|zibbi=ON zibbi}.", "taken", ["non zibbi"], []),
        ("From Northern Middle English zib, from Old Norse zibbi.", "taken", ["non zibbi"], []),
        ("From Early Modern English zibbe, from French zibe.", "taken", ["fr zibe"], []),
        ("{prefix|en|be|=be- +} a lost word.", "derived", [], []),
        ("{confix|en|zi|ib=zi- + -ib}", "derived", [], []),
        ("{ety|en|:af|zi|-b}", "derived", [], ["zi"]),
        ("{prefix|en|z|ib=z- + ib}", "derived", [], ["ib"]),
        ("From {inh|en|enm|zib=ME zib}, equivalent to {suffix|en|zi|b=zi + -b}.", "derived", [], ["zi"]),
        ("From the verb.", "derived", [], ["zib"]),
        ("Short for {m|en|zibber=zibber}.", "clipping", [], ["zibber"]),
        ("{acronym|en|zinc in bulk=Acronym of zinc in bulk}", "acronym", [], ["zinc in bulk"]),
        ("Named after its maker.", "name", [], []),
        ("{onom|en=Onomatopoeic}.", "imitative", [], []),
        ("{unk|en=Unknown}; perhaps from {der|en|nl|zib=Dutch zib}.", "unknown", ["nl zib"], []),
        ("From {inh|en|enm|zib=ME zib}, of uncertain origin.", "unknown", [], []),
        ("From {bor|en|fr|zibe=French zibe}, of uncertain origin.", "taken", ["fr zibe"], []),
        ("Cognate with {cog|de|Zibbe=German Zibbe}, from Old High German zibba.", "absent", [], []),
    ],
)
def test_etymologies(tmp_path, markup, formation, origins, parents):
    found = etymology(tmp_path, markup)
    assert found.formation == formation
    assert [f"{origin.language} {origin.form}" for origin in found.origins] == origins
    assert [parent.wordform for parent in found.derived_from] == parents


TREE = "Etymology tree\n"


@pytest.mark.parametrize(
    ("markup", "descent"),
    [
        # What stands before the descent
        ("1590s\nFrom {bor|en|fr|zibe=French zibe}.", "taken: fr zibe"),
        ("A recent word. Its history is long:\n* From {bor|en|fr|zibe=French zibe}.", "taken: fr zibe"),
        ("{doublet|en|zob=Doublet of zob}. From {bor|en|fr|zibe=French zibe}.", "taken: fr zibe"),
        ("Related to {cog|de|Zib=German Zib}; from {bor|en|fr|zibe=French zibe}.", "taken: fr zibe"),
        (f"A stray line\n{TREE}French zibebor.\nEnglish zib\nBorrowed from French zibe.", "taken: fr zibe"),
        (
            "From {inh|en|enm|zib=ME zib}. Further from {der|en|non|zibbi=ON zibbi}.",
            "taken: enm zib < non zibbi",
        ),
        # Where it ends
        (
            "From {inh|en|ang|zib=OE zib} (compare {cog|nl|zo=D zo}), from {inh|en|gem-pro|*ziba=PG *ziba}.",
            "taken: ang zib < gem-pro *ziba",
        ),
        ("From {bor|en|fr|za=F za}. The plural is from {bor|en|nl|zo=D zo}.", "taken: fr za"),
        ("From {bor|en|fr|za=F za}.\nFrom {bor|en|nl|zo=D zo} in Africa.", "taken: fr za"),
        (
            "From {bor|en|fr|za=F za}, influenced by {der|en|nl|zo=D zo}, from {der|en|la|zu=L zu}.",
            "taken: fr za",
        ),
        ("From {bor|en|fr|za=F za}, from {der|en|la|zu=L zu} + {der|en|grc|zo=G zo}.", "taken: fr za"),
        (
            "From {bor|en|fr|za=F za} or {bor|en|nl|zo=D zo}, from {der|en|la|zu=L zu}.",
            "taken: fr za < la zu",
        ),
        ("From {bor|en|fr|za=F za} and its source {der|en|la|zu=L zu}.", "taken: fr za < la zu"),
        ("From {bor|en|fr|za=F za} (“imitative or from Latin zu”).", "taken: fr za"),
        (
            "From {bor|en|la|zatus=L zatus}, participle of zo, from {m|la|zu=zu}.",
            "taken: la zatus < la zo < la zu",
        ),
        ("From {bor|en|la|-=Latin} {m|la|zu=zu}.", "taken: la zu"),
        # Guesses
        ("From {bor|en|fr|za=F za}, perhaps from {der|en|la|zu=L zu}.", "taken: fr za < ?la zu"),
        ("Probably from {bor|en|fr|za=F za}.", "taken: ?fr za"),
        ("{unk|en=Unknown}. Possibly from {der|en|nl|zib=Dutch zib}.", "unknown: ?nl zib"),
        ("Perhaps {af|en|zi|-b=zi + -b}.", "derived: ?zi + -b"),
        ("{etymon|en|:bor<unc>|fr:za}", "taken: ?fr za"),
        ("{etymon|en|bor|unc|fr>za>peg}", "taken: ?fr za"),
        # Parts
        ("{confix|en|un|zi|ed=un- + zi + -ed}", "derived: zi + un- + -ed"),
        ("From zi {suffix|en||ous=+ -ous}.", "derived: zi + -ous"),
        ("From {m|en|zi=zi} + {m|en|bar=bar}.", "derived: zi + bar"),
        ("Short for zibber.", "clipping: zibber"),
        ("From {af|en|zi|-b=zi + -b}, from {der|en|la|zu=L zu}.", "derived: zi + -b"),
        # Calques
        ("{calque|en|de|Zibbe=Calque of German Zibbe}.", "taken: de Zibbe"),
        ("{etymon|en|:calque|de:Zibbe}", "taken: de Zibbe"),
        (
            "{af|en|zi|bar=zi + bar}, a {cal|en|de|Zibar=calque of German Zibar}.",
            "derived: de Zibar; zi + bar",
        ),
        ("{sl|en|de|Zibbe=Semantic loan from German Zibbe}.", "absent: "),
        # Nested arguments
        (
            "{etymon|en|:inh|enm:zibbe<id:peg><ety:bor<fro:zibe<t:a peg><ety:inh<<unc>><la:zibum>>>>}",
            "taken: enm zibbe < fro zibe < ?la zibum",
        ),
        ("{ety|en|:root|ine-pro:*zi-|:bor|la:zibum<ety:af<ziba><-um>>}", "taken: la zibum < la ziba"),
        ("{ety|en|:bor|la:zibum<ety:af<zi><bum>>}", "taken: la zibum"),
        ("{ety|en|:bor|fr:za<ety:inh<la:zu>:influence<de:zo>>}", "taken: fr za < la zu"),
        ("{ety|en|:bor|fr:za<ety:inh<la:zu>>}From {bor|en|fr|za=F za}.", "taken: fr za < la zu"),
        # A tree alone
        (
            f"{TREE}Proto-Indo-European *zi-\nProto-Indo-European *-bʰós\nProto-Germanic *zibaz?\n"
            "Old Norse zibbibor.\nMiddle English zibbe\nEnglish zib",
            "taken: enm zibbe < non zibbi < ?gem-pro *zibaz",
        ),
        (f"{TREE}Ancient Greek ζίβα (zíba)bor.\nLatin zibuslbor.\nEnglish zib", "taken: la zibus < grc ζίβα"),
        (f"{TREE}French zibelbor.\nEnglish zib", "taken: fr zibel"),
        (f"{TREE}Latin zibum\nOld English zi\nEnglish zi\n▲\nEnglish -b\nEnglish zib", "derived: zi + -b"),
        (f"{TREE}Latin zibumbor.\nFrench zobinflu.\nEnglish zib", "absent: "),
    ],
)
def test_descents(tmp_path, markup, descent):
    found = etymology(tmp_path, markup)
    steps = [f"{'?' * (n == found.guessed_from)}{x.language} {x.form}" for n, x in enumerate(found.ancestors)]
    parts = " + ".join([*(parent.wordform for parent in found.derived_from), *found.affixes])
    parts = "?" * (bool(parts) and found.guessed_from == 0) + parts
    assert f"{found.formation}: {'; '.join(filter(None, [' < '.join(steps), parts]))}" == descent


def test_nesting_is_followed_only_so_far(tmp_path):
    nested = "".join(f"la:z{n}<ety:from<" for n in range(5000)) + ">>" * 5000
    assert len(etymology(tmp_path, f"{{etymon|en|:bor|{nested}}}").ancestors) == 50


def test_a_doublet_is_compared_and_a_numbered_section_is_a_parent(tmp_path):
    found = etymology(tmp_path, "From Etymology 2. {doublet|en|zob|zub=Doublet of zob and zub}.")
    assert found.derived_from == (Reference("zib", "zib:2"),)
    assert found.compare == (Reference("zob"), Reference("zub"))


@pytest.mark.parametrize(
    ("field", "values", "ids"),
    [
        ("etymology_text", ["One.", "Two."], ["zib:1", "zib:2"]),
        ("etymology_number", [2, 3], ["zib:2", "zib:3"]),
        ("etymology_number", ["1.1", "1.2"], ["zib:1.1", "zib:1.2"]),
        ("etymology_number", [None, 1], ["zib:2", "zib:1"]),
    ],
)
def test_records_of_each_age_are_gathered_by_etymology(tmp_path, field, values, ids):
    one, two = ({field: value} for value in values)
    others = [{}, {"title": "Zib"}, record(lang_code="nl", lang="Dutch"), record(senses=[{"tags": ["none"]}])]
    verb = record(pos="verb", lang_code=None, lang="English", **one)
    entries = read(tmp_path, lines(*others, record(**one), record(**two), verb))
    assert [entry.id for entry in entries] == ids
    assert [[sense.pos for sense in entry.definitions] for entry in entries] == [["n", "v"], ["n"]]


def test_subsenses_labels_and_forms(tmp_path):
    senses = [
        {"glosses": ["A peg:", "A tent peg."], "tags": ["dialectal"]},
        {"glosses": ["A peg:", "A pin."]},
    ]
    form = {"glosses": ["past of zibe"], "tags": ["form-of"], "form_of": [{"word": "zibe"}]}
    peg, past = read(tmp_path, lines(record(senses=senses), record(senses=[form], etymology_number=2)))
    assert [(sense.text, sense.labels) for sense in peg.definitions + past.definitions] == [
        ("A peg", {"heading"}),
        ("A tent peg.", {"dialect"}),
        ("A pin.", set()),
        ("past of zibe", {"inflection"}),
    ]
    assert past.etymology.derived_from == (Reference("zibe"),)


@pytest.mark.parametrize("suffix", PACKERS)
def test_compression_changes_nothing_and_a_cut_is_refused(tmp_path, suffix):
    content = lines(*[record(word="other")] * 12_000, record())
    packed = PACKERS[suffix](content)
    assert read(tmp_path, packed, suffix) == read(tmp_path, content)
    assert len({dictionary_digest("kaikki", path) for path in tmp_path.iterdir()}) == 1
    with pytest.raises(InputError, match="line 12001" if suffix == ".jsonl" else "cut short"):
        read(tmp_path, packed[:-9], suffix)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has none of"),
        (b"word,pos\n", "line 1: is not a whole wiktextract record"),
        (lines(record()) + b'{"a":' + b"[" * 100_000, "line 2"),
        (b" " * (3 << 20), "line over the limit"),
    ],
    ids=["empty", "csv", "nested", "long"],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(kaikki, "MAX_LINE_BYTES", 1 << 20)
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


NAMES = st.sampled_from(["inh", "bor+", "etymon", "af", "confix", "m", "unk", "clipping", "other"])
TERMS = st.sampled_from(["", "-", "en", "enm", "fr", "xx", "zob", ":inh", ":af", "la:za<id:a>", "[[", ":"])
TERMS |= st.sampled_from(["fr:zo<ety:inh<la:zu>>", "la:-a<ety:<<unc>>", "<", ">", "-o", "a>b>c"])
CALLS = st.tuples(NAMES, st.lists(TERMS, max_size=4), TERMS)
WORDS = st.sampled_from(["from ", "or ", "French ", "zob", "\n", "Etymology tree\n", "unknown", "Compare "])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(WORDS, max_size=6).map("".join), st.lists(CALLS, max_size=4))
def test_any_templates_give_a_consistent_etymology(tmp_path_factory, text, calls):
    templates = [template("|".join([name, "en", *terms]), shown) for name, terms, shown in calls]
    content = lines(record(etymology_text=text, etymology_templates=templates))
    found = read(tmp_path_factory.getbasetemp(), content)[0].etymology
    assert bool(found.origins) == (found.formation == Formation.TAKEN) or found.formation == Formation.UNKNOWN
    assert set(found.origins[:1]) <= set(found.ancestors)
    assert all(language(etymon.language) for etymon in found.ancestors)
    assert not {"en", "enm"} & {origin.language for origin in found.origins}


def test_real_records_old_and_new(shared_data):
    folder = shared_data / "dictionaries" / "kaikki-samples"
    bank = read_dictionary("kaikki", folder / "2022.jsonl", {"bank"})["bank"]
    (falcon,) = read_dictionary("kaikki", folder / "2026.jsonl", {"falcon"})["falcon"]
    origins = [entry.etymology.origins[0].language for entry in (*bank, falcon)]
    assert origins == ["frm", "ang", "fro", "fr", "fro"]
