import random

import pytest
from pyoxigraph import Store

from wn_homonymy.sparql.answer import MEDIA_TYPES, answer
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.limits import QueryError


def refusal(text):
    with pytest.raises(QueryError) as raised:
        answer(Store(), text, MEDIA_TYPES)
    return str(raised.value)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("▸selct * {}", "not expected"),
        ("SELECT ?a▸, ?b { ?a ?b ?c }", "not expected"),
        ("SELECT * { ?s ?p ?o\n\t▸FILTR(?o)\n ?a ?b ?c }", "not expected"),
        ("SELECT * {\r\n ?s ?p 'é' ▸?x . ?a ?b ?c }", "not expected"),
        ("SELECT * { ?from ?p ▸}", "not expected"),
        ("SELECT * {?s ?p ?o}▸}", "not expected"),
        ("SELECT ?x {▸\n", "ends too soon"),
        ("SELECT * { ▸foo:s ?p ?o }", "the prefix foo: is not declared"),
        (
            "PREFIX a: <urn:b:> ASK { _:c a:d 'e:f', '''g:'h''', <i:j> . # k:l\n ▸:m ?n ?o }",
            "the prefix : is not",
        ),
        ("SELECT * { ?s ?p '1'^^▸service:int }", "the prefix service: is not"),
    ],
)
def test_an_error_quotes_its_line_and_marks_the_place(marked, cause):
    before = marked.partition("▸")[0].split("\n")
    text = marked.replace("▸", "")
    message, quoted, mark = refusal(text).split("\n")
    assert f"line {len(before)}, column {len(before[-1]) + 1}: " in message
    assert cause in message
    assert quoted.strip() == text.split("\n")[len(before) - 1].strip()
    assert mark == "  " + " " * len(before[-1]) + "^"


def test_a_fault_of_the_whole_query_has_no_place():
    message = refusal("SELECT ?x (COUNT(*) AS ?n) { ?x ?y ?z }")
    assert message == "The query is not valid SPARQL: The SELECT contains a variable that is unbound."


def test_a_long_line_is_quoted_in_part():
    assert len(refusal(f"ASK {{ {'?a ?b ?c . ' * 500} oops {'?a ?b ?c . ' * 500} }}")) < 300


def test_a_damaged_example_is_answered_or_refused_in_brief():
    chance, refused = random.Random(1), 0
    for _ in range(500):
        text = chance.choice(list(examples().values())).text
        at = chance.randrange(len(text))
        try:
            answer(Store(), text[:at] + chance.choice("\n\r\x1b\\'\"<>{}:#é") + text[at + 3 :], MEDIA_TYPES)
        except QueryError as error:
            refused += 1
            assert len(str(error)) < 400
            assert all(line.isprintable() for line in str(error).split("\n"))
    assert refused > 300
