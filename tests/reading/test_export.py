import csv
import io
import shutil
from pathlib import Path

import pytest

from wn_homonymy import HomonymyError, export, load


def test_a_lemma_s_row(release):
    rows = {row["lemma"]: row for row in export("lemmas", layer=load(path=release))}
    columns = ("senses", "parts_of_speech", "count", "share", "guideword", "homonyms")
    assert [rows["bank-2"][name] for name in columns] == [2, "n v", 3, 0.75, "money", "bank-1"]
    assert rows["bank-1"]["descent"] == "Old Norse: banki < Proto-Germanic: *bankô"
    assert (rows["banker-1"]["parents"], rows["banker-1"]["suffixes"]) == ("bank-2", "er")
    assert (rows["money_house-1"]["count"], rows["money_house-1"]["share"]) == (None, None)


def test_senses_are_those_of_one_wordnet_and_variant(cli, release):
    rows = csv.DictReader(
        io.StringIO(cli("export", "senses", "--wordnet", "new:1", "--variant", "raw", "--from", release).out)
    )
    assert [(row["sense_key"], row["lemma"], row["homonymous"], row["confidence"]) for row in rows] == [
        ("bank%1:17:01::", "bank-2", "TRUE", ""),
        ("bank%1:14:09::", "bank-2", "TRUE", ""),
        ("bank%1:17:05::", "bank-1", "TRUE", ""),
    ]


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.TSV", "\t")])
def test_a_file_reads_back_and_holds_no_formula(cli, release, tmp_path, name, delimiter):
    assert cli("export", "lemmas", "--out", tmp_path / name, "--from", release).out == ""
    with (tmp_path / name).open(encoding="utf-8", newline="") as file:
        rows = {row["wordform"]: row for row in csv.DictReader(file, delimiter=delimiter)}
    assert (rows["1,000"]["lemma"], rows["null"]["share"], rows["banker"]["guideword"]) == (
        "1,000-1",
        "",
        "'=cashier",
    )


def test_an_unknown_table(release):
    with pytest.raises(HomonymyError, match="senses or lemmas"):
        export("words", layer=load(path=release))


@pytest.mark.parametrize("name", ["lemmas.xlsx", "lemmas.json", "lemmas.csv.gz"])
def test_csv_is_not_written_under_the_name_of_another_kind(release, tmp_path, name):
    with pytest.raises(HomonymyError, match=r"end the name in \.csv or \.tsv"):
        export("lemmas", tmp_path / name, layer=load(path=release))
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["current/lemmas.tsv", "ids.tsv"])
def test_the_release_s_own_table_is_not_replaced(cli, tmp_path, name):
    folder = shutil.copytree(Path(__file__).parents[1] / "formats" / "1", tmp_path / "mine")
    before = (folder / name).read_bytes()
    outcome = cli("export", "lemmas", "--from", folder / "current", "--out", folder / name)
    assert "release's own files" in outcome.err
    assert (folder / name).read_bytes() == before
