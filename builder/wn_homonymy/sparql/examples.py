"""The documented queries. Each file opens with its title and its explanation, as comments."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Example:
    name: str
    title: str
    explanation: str
    text: str


@cache
def examples() -> dict[str, Example]:
    found = map(_read, sorted(Path(__file__).with_name("queries").glob("*.rq")))
    return {example.name: example for example in found}


def _read(path: Path) -> Example:
    comments, _, text = path.read_text(encoding="utf-8").partition("\n\n")
    title, *explanation = (line.removeprefix("# ") for line in comments.splitlines())
    return Example(path.stem.partition("-")[2], title, " ".join(explanation), text)
