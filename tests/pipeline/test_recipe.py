import pytest

from wn_homonymy.paths import RECIPE
from wn_homonymy.pipeline.recipe import read_recipe, with_overrides
from wn_homonymy.support.errors import HomonymyError, InputError

OWN = """
ids = "ids.tsv"
[[wordnets]]
specifier = "oewn:2024"
[[dictionaries]]
kind = "table"
path = "mine.csv"
credit = "The café"
"""


def test_the_shipped_recipe_credits_and_pins_its_sources():
    recipe = read_recipe(RECIPE)
    sources = (*recipe.wordnets, *recipe.dictionaries)
    assert all(source.license and source.credit and source.url and source.optional for source in sources)
    assert all(source.version and len(source.checksum) == 64 for source in recipe.dictionaries)
    assert recipe.evidence == RECIPE.parent / "evidence"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_recipe_of_ones_own_has_paths_beside_it_and_no_fallback(tmp_path, encoding, newline):
    (path := tmp_path / "recipe.toml").write_text(OWN, encoding, newline=newline)
    recipe = read_recipe(path)
    (table,) = recipe.dictionaries
    assert (table.name, table.path, table.credit) == ("table", tmp_path / "mine.csv", "The café")
    assert (recipe.ids, recipe.evidence) == (tmp_path / "ids.tsv", None)
    assert not table.optional
    assert not recipe.wordnets[0].optional


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"table"', "“table”", "not TOML.*line 6"),
        ('"table"', '"tabel"', "'tabel' is not a kind"),
        ("credit", "credits", "the key 'credits' is not one of"),
        ("credit =", "optional = true #", "the key 'optional'"),
        ('path = "mine.csv"', "", "needs a path"),
        ('"mine.csv"', "3", r"dictionaries\[0\].path"),
        ("credit =", 'name = "../up" #', "may have only"),
        ("ids =", 'proximity = "near" #', "dot, cosine, euclidean"),
        ("ids =", 'lmf = ["oewn:2025"] #', "oewn:2025 is in lmf or rdf"),
        ("[[wordnets]]", "[[wordnet]]", "wordnets"),
        ('specifier = "oewn:2024"', "", "a specifier or a path"),
        ("[[dictionaries]]", '[[wordnets]]\nspecifier = "oewn:2024"\n[[dictionaries]]', "two wordnets"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    (path := tmp_path / "recipe.toml").write_text(OWN.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message):
        read_recipe(path)


def test_named_sources_replace_the_list_and_keep_their_credit(tmp_path):
    shipped = read_recipe(RECIPE)
    named = [f"gcide={tmp_path}", "table=a.csv", "table=b.csv", "chambers"]
    recipe = with_overrides(shipped, ["oewn:2024", "mine.xml"], named, "other-model", "cosine")
    gcide, _, _, chambers = recipe.dictionaries
    assert [source.name for source in recipe.dictionaries] == ["gcide", "table", "table-2", "chambers"]
    assert (gcide.path, gcide.credit, gcide.checksum) == (tmp_path, shipped.dictionaries[1].credit, "")
    assert chambers.checksum == shipped.dictionaries[2].checksum
    assert not any(source.optional for source in (*recipe.wordnets, *recipe.dictionaries))
    assert recipe.wordnets[0].file
    assert recipe.wordnets[1].path.name == "mine.xml"
    assert recipe.lmf == recipe.rdf == ()
    assert (recipe.model, recipe.proximity) == ("other-model", "cosine")
    assert with_overrides(shipped) == shipped


@pytest.mark.parametrize(("named", "message"), [("mine.csv", "not a kind"), ("table", "table=PATH")])
def test_a_dictionary_needs_a_kind_and_a_place(named, message):
    with pytest.raises(HomonymyError, match=message):
        with_overrides(read_recipe(RECIPE), dictionaries=[named])
