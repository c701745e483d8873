"""Any sentence-transformers model, by name or folder, on a GPU when there is one."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import numpy as np

from wn_homonymy.encoders.model import Vectors, equal_length_batches
from wn_homonymy.errors import HomonymyError

_BATCH_TOKENS = 2048


class SentenceTransformerEncoder:
    def __init__(self, model: str) -> None:
        self._source = model

    @cached_property
    def stamp(self) -> str:
        folder = Path(self._source)
        name = f"{folder.resolve().name}@{_folder_digest(folder)}" if folder.is_dir() else self._source
        return f"{name} (sentence-transformers, float32)"

    def encode(self, texts: Sequence[str]) -> Vectors:
        model = self._model
        vectors = np.empty((len(texts), model.get_embedding_dimension()), np.float32)
        for rows in equal_length_batches(map(len, texts), _BATCH_TOKENS):
            vectors[rows] = model.encode([texts[row] for row in rows], show_progress_bar=False)
        return vectors

    @cached_property
    def _model(self) -> Any:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise HomonymyError(
                f"The model {self._source} needs sentence-transformers: pip install 'wn-homonymy[models]'"
            ) from error
        try:
            # Sentence-T5 would load as float16, which is seven times slower on a CPU.
            return SentenceTransformer(self._source).float()
        except Exception as error:  # Each model format and the hub client has exceptions of its own.
            raise HomonymyError(
                f"Cannot load the model {self._source}: {str(error).strip().splitlines()[0]}\n"
                "Name a sentence-transformers model on the Hugging Face hub, or a folder that holds one."
            ) from error


def _folder_digest(folder: Path) -> str:
    digest = sha256()
    for name in sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file()):
        if not any(part.startswith(".") for part in name.parts):
            with (folder / name).open("rb") as file:
                digest.update(name.as_posix().encode() + file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
