"""The documented queries. Each file opens with its title and its explanation, as comments."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wn_homonymy.emit.iris import PREFIXES

_OUTSIDE_THE_DUMP = {"wn:lexfile": "context", "owl:sameAs": "linksets/en-word"}


@dataclass(frozen=True, slots=True)
class Example:
    name: str
    title: str
    explanation: str
    text: str

    @property
    def files(self) -> tuple[str, ...]:
        """The starts of the names of the downloads that it reads."""
        return "rdf/", *(name for term, name in _OUTSIDE_THE_DUMP.items() if term in self.text)

    @property
    def standalone(self) -> str:
        """With its prefixes, for any other store."""
        used = set(re.findall(r"(?<![\w:/])(\w+):\w", self.text))
        return (
            "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in PREFIXES.items() if name in used) + self.text
        )


@cache
def examples() -> dict[str, Example]:
    found = map(_read, sorted(Path(__file__).with_name("queries").glob("*.rq")))
    return {example.name: example for example in found}


def _read(path: Path) -> Example:
    comments, _, text = path.read_text(encoding="utf-8").partition("\n\n")
    title, *explanation = (line.removeprefix("# ") for line in comments.splitlines())
    return Example(path.stem.partition("-")[2], title, " ".join(explanation), text)
