"""The descent of a word's lemmas as trees, oldest first, which are joined wherever two lemmas meet."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from wn_homonymy.core.lemma import Etymon, Lemma

MOST_ANCESTORS = 12  # English lemmas behind one word, and steps in the descent of one lemma


@dataclass
class Step:
    node: Lemma | Etymon
    is_guess: bool = False  # that it comes from the step before
    others: tuple[Lemma, ...] = ()  # a compound's other parts
    is_cut: bool = False  # it has ancestors that are not drawn


@dataclass
class Branch:
    """Steps that follow one another with no fork, and the branches that the last one leads to."""

    steps: list[Step]
    branches: list["Branch"] = field(default_factory=list)


_Link = tuple[str, str, Step]  # the key of the node before, the step's own key, and the step
_ROOT = ""


def descent_trees(lemmas: Sequence[Lemma], find: Callable[[str], Lemma | None]) -> list[Branch]:
    """A compound is under each of its parts. There are no trees if no lemma has an ancestor."""
    if not any(lemma.descent or lemma.parents for lemma in lemmas):
        return []
    english = _with_parents(lemmas, find)
    after: dict[str, list[tuple[str, Step]]] = {}
    for before, key, step in (*_etymon_links(english.values()), *_lemma_links(english)):
        after.setdefault(before, []).append((key, step))
    places = {id: place for place, id in enumerate(english)}

    def first_lemma(branch: Branch) -> int:
        own = (places[step.node.id] for step in branch.steps if isinstance(step.node, Lemma))
        return min((*own, *map(first_lemma, branch.branches)), default=0)

    def grow(key: str, step: Step) -> Branch:
        steps, following = [step], after.pop(key, [])  # so that nothing is drawn twice behind a compound
        while len(following) == 1:
            ((key, step),) = following
            steps.append(step)
            following = after.pop(key, [])
        return Branch(steps, sorted((grow(*each) for each in following), key=first_lemma))

    return sorted((grow(*root) for root in after.pop(_ROOT, [])), key=first_lemma)


def _with_parents(lemmas: Sequence[Lemma], find: Callable[[str], Lemma | None]) -> dict[str, Lemma]:
    english, waiting = {lemma.id: lemma for lemma in lemmas}, deque(lemmas)
    while waiting:
        for id in waiting.popleft().parents:
            if id not in english and len(english) < len(lemmas) + MOST_ANCESTORS and (parent := find(id)):
                english[id] = parent
                waiting.append(parent)
    return english


def _keys(lemma: Lemma) -> list[str]:
    """Of its etymons, nearest first. A language with no form is not shared with another lemma."""
    etymons = enumerate(lemma.descent[:MOST_ANCESTORS])
    return [*(etymon.id if etymon.form else f"{lemma.id} {place}" for place, etymon in etymons), _ROOT]


def _etymon_links(lemmas: Iterable[Lemma]) -> Iterable[_Link]:
    """Where descents differ in what came before an etymon, the longest decides."""
    links: dict[str, _Link] = {}
    for lemma in sorted(lemmas, key=lambda lemma: -len(lemma.descent)):
        for place, (key, before) in enumerate(pairwise(_keys(lemma))):
            if key in links and links[key][0] != _ROOT:
                break
            etymon, *older = lemma.descent[place : place + 2]
            is_guess, is_cut = any(x.is_guess for x in older), bool(older) and before == _ROOT
            links[key] = before, key, Step(etymon, is_guess and not is_cut, is_cut=is_cut)
    return links.values()


def _lemma_links(english: dict[str, Lemma]) -> Iterator[_Link]:
    for lemma in english.values():
        parents = [english[id] for id in dict.fromkeys(lemma.parents) if id in english]
        for parent in parents:
            others = tuple(other for other in parents if other is not parent)
            yield parent.id, lemma.id, Step(lemma, lemma.is_guess, others)
        if not parents:
            is_guess = any(etymon.is_guess for etymon in lemma.descent[:1])
            yield _keys(lemma)[0], lemma.id, Step(lemma, is_guess, is_cut=bool(lemma.parents))
