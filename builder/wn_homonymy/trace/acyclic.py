"""A graph that refuses the links that would close a cycle."""

from collections.abc import Collection, Hashable


class Acyclic:
    def __init__(self) -> None:
        self._parents: dict[Hashable, set[Hashable]] = {}
        self._has_children: set[Hashable] = set()

    def add(self, child: Hashable, parents: Collection[Hashable]) -> bool:
        """Link the child to all the parents, or to none if it is one of them or their ancestors."""
        new = set(parents).difference(self._parents.get(child, ()))
        if child in new or (child in self._has_children and self._reaches(new, child)):
            return False
        self._parents.setdefault(child, set()).update(new)
        self._has_children |= new
        return True

    def _reaches(self, starts: set[Hashable], goal: Hashable) -> bool:
        seen, waiting = set(starts), list(starts)
        while waiting and goal not in seen:
            new = self._parents.get(waiting.pop(), set()) - seen
            seen.update(new)
            waiting += new
        return goal in seen
