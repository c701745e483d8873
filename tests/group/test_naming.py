import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Basis
from wn_homonymy.group.naming import Registry
from wn_homonymy.release.history import History
from wn_homonymy.support.partitions import partition
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.inventory import take_inventory


@pytest.fixture(scope="module")
def releases(toy_wordnet):
    """Given groupings of the four senses of *bank*: each release's ids, and the record after it."""
    inventory = take_inventory([read_base(toy_wordnet)])
    meanings = inventory.words["bank"]

    def releases(*groupings, counts=True):
        events, rows = [], {}
        for groups in groupings:
            registry = Registry(History(events, rows, counts=counts), inventory)
            ids = registry.name("bank", {"raw": ([m.key for m in meanings], groups)})["raw"]
            row = lambda m: Placement(m.key, "bank", m.pos, 1, Basis.ALIGNED, {"raw": ids[m.key]}, m.ilis)  # noqa: E731, B023
            events, rows = registry.events, {"bank": tuple(map(row, meanings))}
            yield list(ids.values()), events

    return releases


def test_the_largest_overlap_keeps_the_id_and_a_retired_id_names_its_successor(releases):
    whole, split, merged, again = releases((0, 0, 0, 0), (0, 1, 1, 1), (0, 0, 0, 0), (0, 1, 1, 1))
    assert whole[0] == merged[0] == ["bank-1"] * 4
    assert split[0] == ["bank-2", "bank-1", "bank-1", "bank-1"]
    assert merged[1][-1] == ("raw", "bank-2", "bank", "retired", "bank-1")
    assert again[0] == ["bank-3", "bank-1", "bank-1", "bank-1"]


groupings = st.lists(st.integers(0, 3), min_size=4, max_size=4).map(partition)


@settings(derandomize=True, deadline=None)
@given(st.lists(groupings, min_size=1, max_size=8), st.booleans())
def test_the_record_only_grows_and_no_retired_id_returns(releases, groupings, counts):
    before = []
    for groups, (ids, events) in zip(groupings, releases(*groupings, counts=counts), strict=True):
        assert partition(ids) == groups
        assert events[: len(before)] == before
        minted = [event.lemma for event in events if event.event == "minted"]
        retired = {event.lemma for event in events if event.event == "retired"}
        assert len(minted) == len(set(minted))
        assert set(minted) - retired == set(ids)
        before = events


@settings(derandomize=True, deadline=None)
@given(groupings, groupings)
def test_two_people_mint_one_id_only_for_the_same_senses(releases, one, other):
    (mine, _), (theirs, _) = (next(releases(groups, counts=False)) for groups in (one, other))
    for id in {*mine} & {*theirs}:
        assert [x == id for x in mine] == [x == id for x in theirs]
