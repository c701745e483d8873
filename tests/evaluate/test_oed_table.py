"""The paper's own Table 2, against a loopback OED with invented entries."""

import json

import pytest
from dictionaries.test_oed import FRENCH, LATIN, oed  # noqa: F401

from wn_homonymy.evaluate.inputs import comparison_tasks

NORSE = [["Indo-European", "Germanic", "North Germanic", "Old Norse"]]
GOLD = """word,pos,wn_id,ox_id,lemma
bank,noun,bank%1:17:01::,bank_nn02-1:bank:noun,bank_nn02
bank,noun,bank%1:14:00::,bank_nn01-1:bank:noun,bank_nn01/bank_nn03
bank,noun,bank%1:06:00::,,bank_nn01/bank_nn03
bat,noun,bat%1:05:00::,bat_nn01-1:bat:noun,bat_nn01
bat,noun,bat%1:06:00::,,
"""


@pytest.fixture
def sources(oed, tmp_path):  # noqa: F811
    oed.add("bank_nn01", senses=["a firm that lends money", "a gambler's pile"], etymon_language=FRENCH)
    oed.add("bank_nn02", senses=["ground that slopes to a river"], etymon_language=NORSE)
    oed.add("bank_nn03", senses=["a building where money is kept"], etymon_language=FRENCH)
    oed.add("bat_nn01", senses=["a furry animal that flies"], etymon_language=NORSE)
    oed.add("bat_nn02", senses=["a stick for a ball game"], etymon_language=LATIN)
    oed.add("bat_nn03", senses=["a lump of clay"], parents=["bat_nn02"])
    (tmp_path / "gold.csv").write_text(GOLD)
    return tmp_path / "gold.csv", f"oed={oed.address}"


def test_entries_are_merged_whether_or_not_the_gold_names_them(sources, toy_wordnet):
    gold, dictionary = sources
    lemmas, _ = comparison_tasks(gold, None, str(toy_wordnet), dictionary)
    assert [sorted(set(choice.labels)) for choice in lemmas.choices] == [
        ["bank_nn01/bank_nn03", "bank_nn02"],
        ["bat_nn01", "bat_nn02/bat_nn03"],
    ]


def test_an_unassigned_sense_is_wrong_by_lemma_and_left_out_by_sense(sources, toy_wordnet, cli):
    gold, dictionary = sources
    options = "--wordnet", toy_wordnet, "--dictionary", dictionary, "--model", "MiniLM", "--rounds", 9
    out = cli("evaluate", "methods", gold, *options, "--json").out
    rows = {row["method"]: row["results"] for row in json.loads(out)["rows"]}
    accuracy = {name: {level: r["measures"]["accuracy"] for level, r in rows[name].items()} for name in rows}
    assert accuracy["MiniLM"] == {"lemma": 4 / 5, "sense": 3 / 3}
    assert accuracy["most"] == {"lemma": 2 / 5}
    assert "not comparable" not in out and "gambler" not in out
