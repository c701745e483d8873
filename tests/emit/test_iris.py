import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.core.lemma import Etymon
from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.emit.iris import Iris, document_path
from wn_homonymy.support.errors import HomonymyError

OEWN = Lexicon("oewn", "2025+", "", "")


@pytest.mark.parametrize(
    ("wordform", "path"),
    [
        ("bank", "word/bank/"),
        ("ha-ha", "word/ha-ha/"),
        ("con", "word/w__con/"),
        ("nul", "word/w__nul/"),
        ("null", "word/null/"),
        ("index", "word/w__index/"),
        ("o'clock", "word/o_27clock/"),
        ("a.d.", "word/a_2ed_2e/"),
        ("24/7", "word/24_2f7/"),
        ("café", "word/caf_c3_a9/"),
        ("..", "word/w___2e_2e/"),
    ],
)
def test_document_paths(wordform, path):
    assert document_path(wordform) == path


@settings(derandomize=True, database=None)
@given(st.text() | st.text("wW_-con2e."))
def test_any_wordform_has_a_safe_folder_of_its_own(wordform):
    assert re.fullmatch(r"word/[a-z0-9][a-z0-9_-]*/", document_path(wordform))
    name = document_path(wordform).split("/")[1].removeprefix("w__")
    assert unquote(name.replace("_", "%")) == wordform


@pytest.mark.parametrize(
    ("id", "synset", "iri"),
    [
        ("oewn", "oewn-08437235-n", "https://en-word.net/id/oewn-08437235-n"),
        ("omw-en31", "omw-en31-08437235-n", "http://wordnet-rdf.princeton.edu/id/08437235-n"),
        ("omw-en", "omw-en-08420278-n", "https://example.org/synsets/#omw-en-2025-plus-08420278-n"),
    ],
)
def test_synsets_have_public_iris_where_there_are_any(id, synset, iri):
    assert Iris("https://example.org/", replace(OEWN, id=id), "raw").synset(synset) == iri


@pytest.mark.parametrize(
    ("id", "iri"),
    [
        ("non:bakki", "etymon/non-b/#bakki"),
        ("fro:banc#2", "etymon/fro-b/#banc_232"),
        ("gem-pro:*Ēlaz", "etymon/gem-pro-e/#*_c4_92laz"),
    ],
)
def test_an_etymon_is_on_the_document_of_its_language_and_initial(id, iri):
    assert (
        Iris("https://example.org/", OEWN, "raw").etymon(Etymon("", "", id)) == f"https://example.org/{iri}"
    )


def test_spellings_that_share_a_synset_and_a_number_are_senses_of_their_own():
    senses = (Sense("ddi", "", "n", 1, *[""] * 5, capitalised=spelling) for spelling in ("", "DDI", "ddI"))
    found = [
        Iris("https://example.org/", OEWN, "raw").sense(sense).partition("-sense-")[2] for sense in senses
    ]
    assert found == ["n1", "n1-DDI", "n1-ddI"]


def test_a_labeller_has_a_name_that_can_be_read():
    iris = Iris("https://example.org/", OEWN, "raw")
    assert iris.labeller("model", "Claude").endswith("#labeller-model-claude")
    assert iris.labeller("human", "A. N. Other").endswith("#labeller-human-a.-n.-other")


@pytest.mark.parametrize(
    "base_iri", ["example.org/", "https://example.org", "https://example.org/a#", "https://example.org/a b/"]
)
def test_a_base_iri_must_be_a_web_folder(base_iri):
    with pytest.raises(HomonymyError, match="ends in a slash"):
        Iris(base_iri, OEWN, "raw")
