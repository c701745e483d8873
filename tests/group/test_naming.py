from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.group.naming import Registry
from wn_homonymy.support.partitions import partition


def releases(*groupings):
    """Each release's id for each sense, and the record of ids after it."""
    events, ids = [], [None] * len(groupings[0])
    for groups in groupings:
        registry = Registry(events)
        named = registry.name("raw", "bank", groups, ids, filter(None, ids))
        events, ids = registry.events, [named[group] for group in groups]
        yield ids, events


def test_the_largest_overlap_keeps_the_id_and_a_retired_id_names_its_successor():
    whole, split, merged, again = releases((0, 0, 0), (0, 1, 1), (0, 0, 0), (0, 1, 1))
    assert whole[0] == merged[0] == ["bank-1"] * 3
    assert split[0] == ["bank-2", "bank-1", "bank-1"]
    assert (merged[1][-1].lemma, merged[1][-1].event, merged[1][-1].successor) == (
        "bank-2",
        "retired",
        "bank-1",
    )
    assert again[0] == ["bank-3", "bank-1", "bank-1"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 3), min_size=6, max_size=6).map(partition), min_size=1, max_size=8))
def test_the_record_only_grows_and_no_retired_id_returns(groupings):
    before = []
    for groups, (ids, events) in zip(groupings, releases(*groupings), strict=True):
        assert partition(ids) == groups
        assert events[: len(before)] == before
        minted = [event.lemma for event in events if event.event == "minted"]
        retired = {event.lemma for event in events if event.event == "retired"}
        assert len(minted) == len(set(minted))
        assert set(minted) - retired == set(ids)
        before = events
