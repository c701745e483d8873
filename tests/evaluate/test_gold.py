import json
from dataclasses import replace

import pytest
from msgspec import structs

from wn_homonymy.evaluate.agreement import agreement
from wn_homonymy.evaluate.gold import gold_files, read_gold
from wn_homonymy.evaluate.scores import score
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets import read_base

RIVER, FIRM, BUILDING = "bank%1:17:01::", "bank%1:14:00::", "bank%1:06:00::"
HEADER = "word,pos,wn_id,ox_id,lemma\n"
FORMATS = {
    "table": f"sense_key\tgroup\n{RIVER}\tedge\n{FIRM}\tnull\n{BUILDING}\tnull\n",
    "maudslay-teufel": f"{HEADER}bank,noun,{RIVER},,b1\nbank,noun,{FIRM},,b2\nbank,noun,{BUILDING},,b2\n",
    "hauer-kondrak": "bank#n#1\t100\nbank#n#2\t200\nbank#n#3\t200\n",
    "chainnet": json.dumps({"content": [{"wordform": "bank", "clusters": [[RIVER], [FIRM, BUILDING]]}]}),
}


@pytest.fixture(scope="module")
def base(toy_wordnet):
    return read_base(toy_wordnet)


@pytest.fixture
def write(tmp_path):
    def write(text, name="gold.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("source", FORMATS)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_every_format_gives_the_same_item(source, encoding, newline, write, base):
    gold = read_gold(write(FORMATS[source].replace("\n", newline), encoding=encoding), base)
    assert gold.source == source
    assert gold.items() == (("bank", "n", (RIVER, FIRM, BUILDING), (0, 1, 1)),)


def test_numbers_are_the_wordnets_own_and_pass_over_capitalised_senses(write, base):
    senses = tuple(structs.replace(s, number=n) for s, n in zip(base.words["bank"], (1, 3, 4), strict=False))
    gold = read_gold(write(FORMATS["hauer-kondrak"]), replace(base, words={"bank": senses}))
    assert (list(gold.labels), gold.skipped) == ([RIVER, FIRM], 1)


def test_unassigned_and_unknown_senses_are_skipped(write, base):
    gold = read_gold(write(FORMATS["table"] + "bat%1:05:00::\t\ncod%1:05:00::\t1\n"), base)
    assert (gold.wordforms, gold.skipped) == ({"bank"}, 2)


def test_only_a_published_set_keeps_to_the_papers_scope(write, base):
    assert "otter" in read_gold(write(FORMATS["table"] + "otter%1:05:00::\t1\n"), base).wordforms
    assert "otter" not in read_gold(write(FORMATS["hauer-kondrak"] + "otter#n#1\t100\n"), base).wordforms


def test_autocorrected_keys_and_groups_are_read_as_typed(write, base):
    gold = read_gold(write("Sense key;Group\nO’clock%4:02:00::;Hour.\no'clock%4:02:01::;hour\n"), base)
    assert [item.groups for item in gold.items()] == [(0, 0)]


def test_a_folder_stands_for_its_file(write, base):
    assert read_gold(write(FORMATS["hauer-kondrak"], "mappings.tsv").parent, base).name == "hauer-kondrak"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("sense_key,group\n", "puts no sense in a group"),
        (f"sense_key,group\n**{FIRM}**,1\n", "line 2: .* is not a sense key"),
        ("word,group\nbank,1\n", "line 1: the header needs the columns: sense_key or wn_id"),
        (f"sense_key,notes\n{FIRM},1\n", "line 1: the header needs the column group or lemma"),
        ("sense_key,group\nbank,1\n", "line 2: 'bank' is not a sense key"),
        (f"sense_key,group\n{FIRM},1\n{FIRM},2\n", "line 3: .* is in two groups"),
        ("sense_key,group\ncod%1:05:00::,1\ncod%1:20:00::,2\n", "labels no two senses .* in toy:1"),
        ("bank#n#1\t100\nbank#n\n", "line 2: expected a sense and its group"),
        (FORMATS["chainnet"][:-9], "is not ChainNet's homonymy file"),
    ],
)
def test_bad_files_name_the_cause(text, message, write, base):
    with pytest.raises(InputError, match=message):
        read_gold(write(text), base)


def test_kappa_is_cohens_over_pairs_of_a_sense_and_an_option(write):
    from sklearn.metrics import cohen_kappa_score

    labels = {"a": ["x", "x", "y", "", "y"], "b": ["x", "y", "y", "y", "y"]}
    files = [
        write(HEADER + "".join(f"w,noun,w%{i},,{lemma}\n" for i, lemma in enumerate(lemmas)), name)
        for name, lemmas in labels.items()
    ]
    for options, pairs in (["x", "y", ""], None), (["x", "y", "", "unused"], 20):
        answers = ([lemma == option for lemma in lemmas for option in options] for lemmas in labels.values())
        found = agreement(*files, "lemma", pairs)
        assert (found.raw, found.kappa) == pytest.approx((3 / 5, cohen_kappa_score(*answers)))
    assert agreement(*files, "sense").kappa is None
    with pytest.raises(HomonymyError, match="show 15 lemma pairs"):
        agreement(*files, "lemma", 14)


def test_the_papers_agreement(shared_data, cli):
    files = sorted((shared_data / "gold" / "maudslay-teufel").glob("annotator_?.csv"))
    out = cli("evaluate", "agreement", *files, "--lemma-pairs", 909, "--sense-pairs", 3396, "--json").out
    assert [(round(a["raw"], 3), round(a["kappa"], 2)) for a in json.loads(out)] == [
        (0.976, 0.96),
        (0.804, 0.79),
    ]


def test_never_splitting_on_the_development_gold(shared_data):
    base = Release().base("omw-en:2.0")
    found = [score(read_gold(file, base), {}) for file in gold_files(shared_data / "gold")[:2]]
    assert [(scores.senses, round(scores.accuracy, 3)) for scores in found] == [(283, 0.841), (3005, 0.856)]
