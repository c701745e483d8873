"""Opening a release: its stored wordnets, its tables, and damage to either."""

import shutil

import pytest
import toy
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from wn_homonymy import HomonymyError, load
from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.release import Release
from wn_homonymy.release.bases import BASES, StoredBases, write_bases
from wn_homonymy.release.tables import StoredLayer, write_layer
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.inventory import take_inventory

PIECES = st.lists(st.sampled_from(["a", "a_b", "A", "%1:00", "1.00", "12345678", "-n", "?"]), max_size=4)
NAMES = PIECES.map("".join)
WORDFORMS = st.sampled_from(["a", "a b", "1", "n"])


@st.composite
def bases(draw):
    def sense(form):
        key, *ids = (draw(NAMES) for _ in range(4))
        return Sense(
            form, key, "n", 1, *ids, "i1", "0a", capitalised=draw(st.sampled_from(["", form.upper()]))
        )

    forms = sorted(draw(st.sets(WORDFORMS, min_size=1)))
    return Base(Lexicon("x", "1", "", ""), {form: (sense(form), sense(form)) for form in forms})


@settings(derandomize=True, deadline=None, max_examples=60)
@given(bases(), bases())
def test_stored_wordnets_keep_every_id_as_it_was(tmp_path_factory, first, second):
    folder = tmp_path_factory.getbasetemp()
    write_bases([first, first, second, first], folder)
    stored = StoredBases(folder / BASES, (folder / BASES).read_bytes())
    assert stored.words([1, 2, 3]) == [first.words, second.words, first.words]
    assert stored.senses("a b", 1) == first.words.get("a b", ())


def test_a_lemma_comes_back_from_its_table_whole(tmp_path):
    descent = Etymon("Old Norse", "bakki", "non:bakki", "gcide:bank:2"), Etymon("Latin", "", is_guess=True)
    lemma = Lemma("a_b-1", "a b", "curated", guideword="=edge", count=0, is_guess=True, descent=descent)
    lemma = replace(lemma, spellings=("A B", "a b"), pronunciations=("eɪ biː",), affixes=("-y", "un-"))
    write_layer(Layer({}, {"a b": (lemma,)}), tmp_path)
    assert StoredLayer(tmp_path, lambda name: (tmp_path / name).read_bytes()).lemmas["a b"] == (lemma,)


def test_a_release_gives_the_inventory_that_it_was_built_from(toy_release, toy_wordnet):
    def outline(inventory):
        return inventory.digest, [
            (m.keys, m.ilis, m.papers_keys) for ms in inventory.words.values() for m in ms
        ]

    assert outline(Release(toy_release).inventory()) == outline(take_inventory([read_base(toy_wordnet)]))


def test_every_sense_has_a_lemma_and_the_papers_variants_keep_their_scope(toy_release):
    layer, keys = Release(toy_release).layer, {sense[0] for sense in toy.SENSES}
    assert layer.grouping("curated").keys() == layer.grouping("consensus").keys() == keys
    assert keys - layer.grouping("raw").keys() == {"otter%1:05:00::"}


DAMAGE = {
    "cut at a line end": lambda content: content[: content.rindex(b"\n", 0, -1) + 1],
    "one byte changed": lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize(
    "name", ["layer.tsv", "lemmas.tsv", "bases.zip", "ids.tsv", "evidence/table.jsonl.gz"]
)
def test_a_damaged_file_is_refused_by_name(toy_release, tmp_path, name, damage):
    path = shutil.copytree(toy_release, tmp_path / "copy") / name
    path.write_bytes(damage(path.read_bytes() + b"\n" * 2 * name.endswith((".zip", ".gz"))))
    with pytest.raises(HomonymyError, match=f"{name}: is damaged"):
        layer = load(path=tmp_path / "copy")
        layer.explain("bank", why=True)
        layer.release.retired("curated")
