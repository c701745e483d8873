import json

import pytest

from wn_homonymy import diff

RIVER, MONEY, DEPOSIT = "bank%1:17:01::", "bank%1:14:00::", "bank%2:40:00::"


@pytest.mark.parametrize(
    ("lemmas", "forwards", "backwards"),
    [
        ({}, [], []),
        ({DEPOSIT: "bank-3"}, ["split"], ["merged"]),
        ({DEPOSIT: "bank-1"}, ["moved"], ["moved"]),
        ({"mouse%1:05:00::": "mouse-7"}, ["renamed"], ["renamed"]),
        ({"banker%1:18:00::": "banker-7"}, ["renamed", "origin", "guideword"], None),
        ({RIVER: None}, ["removed"], ["added"]),
        ({DEPOSIT: None, MONEY: "bank-3", "null%1:23:00::": "null-3"}, ["split", "removed", "split"], None),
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
        "  bank-2 keeps 3 of its senses",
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


def test_origins_guidewords_and_sounds(cli, release, make_release):
    facts = {
        "bank-1": {"etymon": "bakki", "pronunciations": ()},
        "banker-1": {"parents": ("bank-1",), "guideword": "dam"},
    }
    assert cli("diff", release, make_release({}, facts)).out.splitlines() == [
        "bank: origin",
        "  bank-1 etymon: banki -> bakki",
        "bank: sound",
        "  bank-1 pronunciations: bæŋk -> (none)",
        "banker: origin",
        "  banker-1 parents: bank-2 -> bank-1",
        "banker: guideword",
        "  banker-1 guideword: =cashier -> dam",
        "1.0.0-test -> 1.0.0-test, curated: 2 origin, 1 guideword, 1 sound",
    ]
