import json

import pytest

from wn_homonymy import diff

RIVER, MONEY, DEPOSIT, CHIPS = "bank%1:17:01::", "bank%1:14:00::", "bank%2:40:00::", "bank%1:17:01::@i10"


@pytest.mark.parametrize(
    ("lemmas", "forwards", "backwards"),
    [
        ({}, [], []),
        ({DEPOSIT: "bank-3"}, ["split"], ["merged"]),
        ({DEPOSIT: "bank-1"}, ["moved"], ["moved"]),
        ({RIVER: "bank-7"}, ["renamed"], ["renamed"]),
        (
            {RIVER: "bank-2", MONEY: "bank-1", DEPOSIT: "bank-1", CHIPS: "bank-1"},
            ["renamed"] * 2,
            ["renamed"] * 2,
        ),
        ({RIVER: None}, ["removed"], ["added"]),
        ({DEPOSIT: None, MONEY: "bank-3", "null%1:23:00::": "null-2"}, ["split", "removed", "split"], None),
    ],
)
def test_kinds_of_change(release, make_release, lemmas, forwards, backwards):
    other = make_release(lemmas)
    assert [change.kind for change in diff(release, other).changes] == forwards
    assert backwards is None or [change.kind for change in diff(other, release).changes] == backwards


def test_the_command_names_the_senses_that_left(cli, release, make_release):
    other = make_release({DEPOSIT: "bank-3"})
    assert cli("diff", release, other).out.splitlines() == [
        "bank: split",
        "  bank-2 keeps 2 of its senses",
        f"  bank-2 -> bank-3: {DEPOSIT}",
        "1.0.0-test -> 1.0.0-test, curated: 1 split",
    ]
    (change,) = json.loads(cli("diff", release, other, "--json").out)["changes"]
    assert change["flows"][1] == {"old": "bank-2", "new": "bank-3", "sense_keys": [DEPOSIT]}
    assert "no changes" in cli("diff", release, other, "--variant", "between_pos").out


def test_a_folder_that_is_no_release(cli, release, tmp_path):
    outcome = cli("diff", release, tmp_path)
    assert outcome.code == 1
    assert "is not a release" in outcome.err
