"""The descent of a word's lemmas as trees, oldest first, which are joined wherever two lemmas meet."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wn_homonymy.core.lemma import Etymon, Lemma

MOST_ANCESTORS = 12  # English lemmas behind one word, and steps in the descent of one lemma


@dataclass(eq=False)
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


def descent_trees(lemmas: Sequence[Lemma], find: Callable[[str], Lemma | None]) -> list[Branch]:
    """A compound is under each of its parts. A lemma of which nothing is known is in no tree."""
    english, waiting = {lemma.id: lemma for lemma in lemmas}, deque(lemmas)
    while waiting:
        for id in waiting.popleft().parents:
            if id not in english and len(english) < len(lemmas) + MOST_ANCESTORS and (parent := find(id)):
                english[id] = parent
                waiting.append(parent)

    after: dict[str, list[tuple[str, Step]]] = {}  # by the key of the node before; roots are under ""
    placed: dict[str, str] = {}  # each etymon's node before it: the longest descent that has it decides
    for lemma in sorted(english.values(), key=lambda lemma: -len(lemma.descent)):
        descent = lemma.descent[:MOST_ANCESTORS]
        keys = [etymon.id if etymon.form else f"{lemma.id} {n}" for n, etymon in enumerate(descent)] + [""]
        for n, etymon in enumerate(descent):
            if keys[n] in placed:
                break
            older = lemma.descent[n + 1 : n + 2]
            step = Step(etymon, any(x.is_guess for x in older), is_cut=bool(older) and not keys[n + 1])
            after.setdefault(placed.setdefault(keys[n], keys[n + 1]), []).append((keys[n], step))
        parents = [english[id] for id in dict.fromkeys(lemma.parents) if id in english]
        for parent in parents:
            others = tuple(other for other in parents if other is not parent)
            after.setdefault(parent.id, []).append((lemma.id, Step(lemma, lemma.is_guess, others)))
        if not parents:
            step = Step(lemma, any(x.is_guess for x in descent[:1]), is_cut=bool(lemma.parents))
            after.setdefault(keys[0], []).append((lemma.id, step))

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

    trees = sorted((grow(*root) for root in after.pop("", [])), key=first_lemma)
    return [tree for tree in trees if tree.branches or len(tree.steps) > 1]
