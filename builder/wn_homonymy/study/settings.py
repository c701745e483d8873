"""What a study reads, and how it is run."""

from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.support.errors import HomonymyError

_SAHA = """
    base blow bound brush cast close content die dock down file fit fly hide kid last lean light line live
    match mean miss pool post pound rest set sink sound spell stick strip tap tip wake well
"""
PRESETS = {"saha": tuple(_SAHA.split())}


@dataclass(frozen=True)
class Inputs:
    corpus: Path | str | None = None  # a Raganato XML file, or SemCor; by default NLTK's
    keys: Path | str | None = None  # the XML file's sense keys; by default the file beside it
    gold: Path | str | None = None  # the true groups; by default the layer's lemmas
    controls: Path | str | None = None  # gold whose unsplit words are the controls; by default `gold`
    release: Path | str | None = None
    wordnet: Path | str | None = None  # the one that the corpus is tagged with; by default WordNet 3.0


@dataclass(frozen=True)
class Settings:
    model: str = "google-bert/bert-base-uncased"
    window: int = 10  # tokens on each side of the target
    cap: int = 0  # the most occurrences of a sense key to embed; 0 for all
    tuning: int | None = None  # unscored homonyms to tune on, and as many controls; by default up to 40
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("window", "cap", "tuning", "seed"):
            if not 0 <= (getattr(self, name) or 0) < 2**32:
                raise HomonymyError(f"{name} must be from 0 to {2**32 - 1:,}, not {getattr(self, name)}")
