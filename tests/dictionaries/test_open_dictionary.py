import json
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.core.entry import Definition, Formation, Reference
from wn_homonymy.dictionaries import dictionary_digest, open_dictionary, read_dictionary
from wn_homonymy.support.errors import InputError


def write(folder, *sections):
    """A folder with the one word "bat". Each section maps parts of speech to senses."""
    etymologies = [
        {"partsOfSpeech": [{"partOfSpeech": p, "senses": [{"sense": s} for s in part[p]]} for p in part]}
        for part in sections
    ]
    (folder / "api" / "b").mkdir(parents=True, exist_ok=True)
    (folder / "api" / "b" / "ba.json").write_text(json.dumps({"bat": {"etymologies": etymologies}}))
    return folder


def read(path):
    return read_dictionary("open-dictionary", path, {"bat"})["bat"]


def pack(folder, path):
    with tarfile.open(path, "w:gz") as archive:
        archive.add(folder, path.stem)
    return path


def test_sections_keep_their_numbers_and_senses_lose_their_labels(tmp_path):
    nouns = ["(sports) (now rare or UK dialectal) A club.", "(obsolete)", "A flier, especially:"]
    (entry,) = read(
        write(tmp_path, {"Interjection": ["Shoo!"]}, {"Noun": nouns, "Verb": ["To hit (a ball)."]})
    )
    assert entry.id == "bat:2"
    assert entry.definitions == (
        Definition("1", "n", "(dialect, rare, sports) A club.", frozenset({"sports", "rare", "dialect"})),
        Definition("2", "n", "A flier, especially", frozenset({"heading"})),
        Definition("3", "v", "To hit (a ball).", frozenset()),
    )


@pytest.mark.parametrize(
    ("sense", "labels", "formation", "parent"),
    [
        ("simple past tense and past participle of bit", {"inflection"}, Formation.DERIVED, "bit"),
        ('Alternative form of batt ("felt")', {"spelling"}, Formation.DERIVED, "batt"),
        ("Alternative spelling of batt A sheet of soft felt", {"spelling"}, Formation.DERIVED, "batt"),
        ("Clipping of battery.", {"clipping"}, Formation.CLIPPING, "battery"),
        ("Initialism of big air time.", {"acronym"}, Formation.ACRONYM, "big air time"),
        ("Synonym of club", {"synonym"}, Formation.ABSENT, None),
        ("A rare form of club.", set(), Formation.ABSENT, None),
    ],
)
def test_a_sense_that_points_to_a_word(tmp_path, sense, labels, formation, parent):
    alone, among_others = read(write(tmp_path, {"Noun": [sense]}, {"Noun": [sense, "A club."]}))
    assert alone.etymology.formation == formation
    assert alone.etymology.derived_from == ((Reference(parent),) if parent else ())
    assert among_others.definitions[0].labels == labels
    assert among_others.etymology.formation == Formation.ABSENT


def test_packing_changes_neither_entries_nor_digest_but_a_word_does(tmp_path):
    folder = write(tmp_path / "words", {"Noun": ["A club."]})
    plain = pack(folder, tmp_path / "plain.tgz")
    (folder / "package.json").write_text("{}")
    places = [folder, folder / "api", plain, pack(folder, tmp_path / "upstream.tgz")]
    assert len({(read(place), dictionary_digest("open-dictionary", place)) for place in places}) == 1
    write(folder, {"Noun": ["A stub."]})
    assert dictionary_digest("open-dictionary", folder) != dictionary_digest("open-dictionary", plain)


def test_an_archive_cut_anywhere_is_refused(tmp_path):
    whole = pack(write(tmp_path / "words", {"Noun": ["A club."]}), path := tmp_path / "a.tar.gz").read_bytes()
    for length in [*range(0, len(whole), 13), len(whole) - 1]:
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match="cut short"):
            read(path)


def test_what_cannot_be_used_is_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not the open-dictionary"):
        read(tmp_path)
    with pytest.raises(InputError, match="none of the wordnet's 1 wordforms"):
        read_dictionary("open-dictionary", write(tmp_path, {"Noun": ["A club."]}), {"bank"})
    (tmp_path / "api/b/ba.json").write_text('{"bat": ' + "[" * 100_000)
    with pytest.raises(InputError, match=r"b/ba\.json is not an open-dictionary file"):
        read(tmp_path)
    monkeypatch.setattr(open_dictionary, "MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path)


PIECES = ["(", ")", " ", ":", ",", "rare", "plural of ", "short for", "spelling", " of ", "é", "\n"]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=4))
def test_any_senses_give_definitions_with_text(tmp_path_factory, senses):
    (entry,) = read(write(tmp_path_factory.getbasetemp() / "fuzz", {"Noun": ["A club.", *senses]}))
    assert all(sense.text and sense.text == sense.text.strip() for sense in entry.definitions)
    assert all(all(sense.labels) for sense in entry.definitions)


def test_the_real_dictionary(shared_data):
    path = shared_data / "dictionaries" / "open-dictionary.tar.gz"
    entries = read_dictionary("open-dictionary", path, {"bank", "newspaper"})
    assert {wordform: len(found) for wordform, found in entries.items()} == {"bank": 4, "newspaper": 1}
