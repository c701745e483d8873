import pytest

from wn_homonymy.languages import find_language, language, language_iri


@pytest.mark.parametrize(
    ("narrow", "broad"),
    [
        ("Late Latin", "Latin"),
        ("French", "Italic"),
        ("Old French", "French"),
        ("Anglo-Norman", "Old French"),
        ("Middle Dutch", "Dutch"),
        ("Old Norse", "Scandinavian"),
        ("Old English", "Germanic"),
    ],
)
def test_a_narrow_origin_lies_under_a_broad_one(narrow, broad):
    above, below = find_language(broad).path, find_language(narrow).path
    assert below[: len(above)] == above != below


@pytest.mark.parametrize(("one", "other"), [("fr", "la"), ("ang", "en"), ("ang", "non")])
def test_neither_lies_under_the_other(one, other):
    assert one not in language(other).path
    assert other not in language(one).path


def test_languages_with_no_family_are_not_relatives():
    assert language("sux").path == ("sux",)
    assert language("mul").path == ("mul",)


@pytest.mark.parametrize(
    ("written", "code"),
    [("anglo-saxon", "ang"), (" OLD  NORSE ", "non"), ("LL.", "la-lat"), ("FR", "fr"), ("Teutonic", "gem")],
)
def test_names_aliases_and_codes_are_found(written, code):
    assert find_language(written) == language(code)
    assert language(code).path[-1] == code


def test_what_is_no_language_is_not_found():
    assert language("French") is find_language("Frenchish") is find_language("") is None


@pytest.mark.parametrize(
    ("code", "iri"),
    [
        ("fr", "http://lexvo.org/id/iso639-3/fra"),
        ("ang", "http://lexvo.org/id/iso639-3/ang"),
        ("gem", "http://lexvo.org/id/iso639-5/gem"),
        ("la-lat", "http://www.wikidata.org/entity/Q1503113"),
        ("no such> code", "http://lexvo.org/id/iso639-3/und"),
    ],
)
def test_iris(code, iri):
    assert language_iri(code) == iri
