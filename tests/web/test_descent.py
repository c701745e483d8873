from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.web.descent import descent_trees


def lemma(id, descent="", parents="", **facts):
    steps = (
        Etymon("Latin", x.strip("?-"), f"la:{x.strip('?-')}", is_guess="?" in x) for x in descent.split()
    )
    return Lemma(id, id[:-2], "curated", descent=tuple(steps), parents=tuple(parents.split()), **facts)


def drawn(own, *others):
    def name(step):
        node = step.node.id if isinstance(step.node, Lemma) else step.node.form or "-"
        return "…" * step.is_cut + "?" * step.is_guess + node

    def text(branch):
        forks = f" ({', '.join(map(text, branch.branches))})" if branch.branches else ""
        return " ".join(map(name, branch.steps)) + forks

    return [*map(text, descent_trees(own, {x.id: x for x in (*own, *others)}.get))]


def test_trees_are_joined_where_lemmas_meet():
    own = lemma("w-1", "b a"), lemma("w-2", "z"), lemma("w-3", "d c a"), lemma("w-4")
    assert drawn(own) == ["a (b w-1, c d w-3)", "z w-2", "w-4"]
    assert drawn(own[3:]) == []


def test_a_step_that_one_source_skips_is_drawn_once():
    assert drawn([lemma("w-1", "c a"), lemma("w-2", "d c b a")]) == ["a b c (w-1, d w-2)"]


def test_a_shorter_descent_may_reach_further_back():
    own = lemma("w-1", "e d c b"), lemma("w-2", "b a"), lemma("w-3", "a")
    assert drawn(own) == ["a (b (c d e w-1, w-2), w-3)"]


def test_a_language_with_no_form_joins_nothing():
    assert drawn([lemma("w-1", "-"), lemma("w-2", "-")]) == ["- w-1", "- w-2"]


def test_a_guess_is_marked():
    assert drawn([lemma("w-1", "b ?a"), lemma("w-2", "?c")]) == ["a ?b w-1", "c ?w-2"]
    assert drawn([lemma("w-1", parents="p-1", is_guess=True)], lemma("p-1")) == ["p-1 ?w-1"]


def test_a_compound_is_under_each_part():
    parts = lemma("river-1", "ripa"), lemma("bank-1", "bakki")
    assert drawn([lemma("w-1", parents="river-1 bank-1")], *parts) == ["ripa river-1 w-1", "bakki bank-1 w-1"]


def test_long_chains_are_cut():
    chain = [lemma(f"p-{n}", parents=f"p-{n + 1}") for n in range(5000)]
    (tree,) = drawn(chain[:1], *chain)
    assert tree.startswith("…p-12 p-11")
    (tree,) = drawn([lemma("w-1", " ".join(f"e{n}" for n in range(5000)))])
    assert tree.startswith("…e11 e10")
