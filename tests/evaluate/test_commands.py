import json

import pytest
import toy

from wn_homonymy.evaluate.census import read_word_list
from wn_homonymy.pipeline import build

LUMPED = "bank%1:17:01::"


@pytest.fixture
def gold(tmp_path):
    """The toy's own entries, except that the river bank is lumped with the others."""
    rows = [f"{key},{'1' if key == LUMPED else entry}" for key, _, entry, *_ in toy.SENSES]
    (tmp_path / "mine.csv").write_text("\n".join(["sense_key,group", *rows]))
    return tmp_path / "mine.csv"


def test_every_variant_is_scored_by_item_and_by_whole_wordform(cli, gold, toy_release):
    by_item, whole = json.loads(cli("evaluate", gold, "--from", toy_release, "--json").out)["scores"]
    assert list(by_item["systems"]) == ["raw", "within_pos", "between_pos", "consensus", "curated"]
    assert (by_item["items"], by_item["senses"], whole["whole"], whole["senses"]) == (6, 13, True, 19)
    raw = by_item["systems"]["raw"]["measures"]
    assert (raw["accuracy"]["value"], raw["word_precision"]["value"]) == (12 / 13, 1 / 2)
    assert raw["accuracy"]["low"] < 12 / 13 < raw["accuracy"]["high"]


def test_errors_come_with_glosses(cli, gold, toy_release, toy_wordnet):
    out = cli(
        "evaluate", gold, "--from", toy_release, "--wordnet", toy_wordnet, "--variant", "raw", "--errors"
    ).out
    assert "bank (noun): false split" in out
    (marked,) = (line for line in out.splitlines() if line.startswith("  x "))
    assert LUMPED in marked and marked.endswith("the sloping ground at the edge of a river")


def test_errors_are_listed_without_a_wordnet_too(cli, gold, toy_release):
    result = cli("evaluate", gold, "--from", toy_release, "--variant", "raw", "--errors")
    assert f"x {LUMPED}" in result.out and "--wordnet" in result.err


def test_a_table_of_predictions_needs_no_release(cli, gold, toy_wordnet, tmp_path):
    (guess := tmp_path / "guess.tsv").write_text("sense_key\tlemma\nbat%1:05:00::\ta\nbat%1:06:00::\tb\n")
    out = cli("evaluate", gold, "--wordnet", toy_wordnet, "--predictions", guess).out
    assert "1.000 [1.00, 1.00]" in out and "lacks 11 of the senses" in out
    guess.write_text("sense_key\tlemma\ncod%1:05:00::\ta\n")
    assert "none of the gold's" in cli("evaluate", gold, "--wordnet", toy_wordnet, "--predictions", guess).err


def test_gold_defaults_to_the_data_folder_and_gives_false_splits(cli, toy_release, tmp_path, monkeypatch):
    assert "WN_HOMONYMY_DATA" in cli("evaluate", "--from", toy_release).err
    nouns = [
        [key for key, *_ in toy.SENSES if key.startswith(f"{word}%1")] for word in ("bank", "bat", "ha-ha")
    ]
    files = {
        "chainnet/chainnet_homonymy.json": json.dumps({"content": [{"clusters": [keys]} for keys in nouns]}),
        "hauer-kondrak/mappings.tsv": "bat#n#1\t100\nbat#n#2\t200\n",
    }
    for name, content in files.items():
        (tmp_path / "gold" / name).parent.mkdir(parents=True)
        (tmp_path / "gold" / name).write_text(content)
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(tmp_path))
    found = json.loads(cli("evaluate", "--from", toy_release, "--json").out)["false_splits"]
    assert found["raw"] == {"words": 2, "split": ["bank"]}


def test_the_reliability_plot(cli, gold, toy_release, tmp_path):
    out = cli("evaluate", gold, "--from", toy_release, "--plot", tmp_path / "plot.svg").out
    assert "Confidence on mine: calibration error" in out
    assert "mine (13 senses)" in (tmp_path / "plot.svg").read_text()


def test_methods_on_another_dictionary_say_so_and_outlive_a_missing_model(cli, gold, toy_wordnet, tmp_path):
    (empty := tmp_path / "model").mkdir()
    sources = "--wordnet", toy_wordnet, "--dictionary", f"table={toy_wordnet.with_name('toy.tsv')}"
    out = cli(
        "evaluate", "methods", gold, *sources, "--model", empty, "--model", "MiniLM", "--rounds", 99
    ).out
    rows = {line.split()[0]: line for line in out.partition("\n\n")[0].splitlines()}
    assert rows[str(empty)].endswith("not run") and f"{empty} was not run. Cannot load" in out
    assert rows["MiniLM"].split()[1:5] == ["(dot,", "cosine,", "euclidean)", f"{12 / 13:.3f}"[1:]]
    assert "not comparable with the paper's .97" in out


def test_stats_is_table_3(cli, toy_release):
    table = {
        row["pos"]: row for row in json.loads(cli("stats", "--from", toy_release, "--json").out)["table"]
    }
    assert [(row["words"], row["also_in_dictionary"]) for row in table.values()] == [
        (7, 6),
        (4, 3),
        (2, 2),
        (1, 1),
        (9, 8),
    ]
    assert table["noun"]["homonymous_in_dictionary"] == {"raw": 2, "within_pos": 2, "between_pos": 2}
    assert [row["homonymous_in_wordnet"]["raw"] for row in table.values()] == [2, 0, 0, 0, 2]


def test_a_dictionary_can_have_homonyms_that_the_wordnet_lacks(cli, tmp_path):
    recipe = toy.write_recipe(tmp_path)
    with (tmp_path / "toy.tsv").open("a") as table:
        table.write(
            "ha-ha\t2\tn\tA laugh.\tFrench\thaha\nnull\t2\tn\tA turned bead on a chair leg.\tDutch\tknul\n"
        )
    assert cli("build", "--recipe", recipe, "--out", tmp_path / "out").code == 0
    total = json.loads(cli("stats", "--from", tmp_path / "out", "--json").out)["table"][-1]
    assert total["homonymous_in_dictionary"] == {"raw": 4, "within_pos": 3, "between_pos": 3}
    assert total["homonymous_in_wordnet"]["raw"] == 2


def test_stats_lists_and_compares(cli, toy_release, tmp_path):
    assert cli("stats", "--from", toy_release, "--variant", "raw", "--list").out == "bank\nbat\n"
    (words := tmp_path / "words.txt").write_text('Bank*, "cod";\r\nnull\n')
    assert read_word_list(words) == {"bank", "cod", "null"}
    out = cli("stats", "--from", toy_release, "--variant", "raw", "--compare", words).out
    assert out.splitlines()[-1].split() == ["raw", "1", "1", "2"]


def test_the_list_has_every_homonym_and_the_table_only_the_papers(cli, tmp_path):
    """*con* is split between its noun and its verb, and *otter* from an acronym."""
    split = "".join(f"con\t{key}\t\t\t\tTwo.\tmodel\n" for key in ("con%1:04:00::", "con%2:41:00::"))
    senses = [*toy.SENSES, ("OTTER%1:06:00::", "a theorem prover", "", "", "")]
    made_from = (
        "--from",
        build(toy.write_recipe(tmp_path, senses, toy.REVIEWS + split), tmp_path / "out").folder,
    )
    listed = cli("stats", *made_from, "--list").out.split()
    assert listed == cli("stats", *made_from, "--list", "--wordnet", "toy").out.split()
    assert {"bat", "con", "otter"} <= set(listed)
    assert cli("stats", *made_from).out.splitlines()[-1].split() == ["curated", str(len(listed))]
    total = json.loads(cli("stats", *made_from, "--json").out)["table"][-1]
    assert (total["words"], total["homonymous_in_wordnet"]["curated"]) == (9, len(listed) - 2)
