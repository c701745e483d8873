"""Any sentence-transformers model, by name or folder, on a GPU when there is one."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from wn_homonymy.encoders.model import Vectors, equal_length_batches
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest

_BATCH_TOKENS = 2048
# Small matrix products take another path, which rounds otherwise. A smaller batch is filled up with repeats.
_LEAST_TOKENS = 32


class SentenceTransformerEncoder:
    def __init__(self, model: str) -> None:
        self._source = model

    @cached_property
    def stamp(self) -> str:
        return f"{model_name(self._source)} (sentence-transformers, float32)"

    def encode(self, texts: Sequence[str]) -> Vectors:
        model, lengths = self._model, self._lengths(texts)
        vectors = np.empty((len(texts), model.get_embedding_dimension()), np.float32)
        for rows in equal_length_batches(lengths, _BATCH_TOKENS):
            batch = [texts[row] for row in rows] * ceil(_LEAST_TOKENS / (len(rows) * lengths[rows[0]]))
            vectors[rows] = model.encode(batch, batch_size=len(batch), show_progress_bar=False)[: len(rows)]
        return vectors

    def _lengths(self, texts: Sequence[str]) -> list[int]:
        if not texts:
            return []
        mask = self._model.preprocess(list(texts)).get("attention_mask")
        # Static embeddings have no mask, and pad nothing.
        return [1] * len(texts) if mask is None else mask.sum(dim=1).clamp(min=1).tolist()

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
            model = SentenceTransformer(self._source, model_kwargs={"dtype": "float32"})
        except Exception as error:  # Each model format and the hub client has exceptions of its own.
            raise HomonymyError(
                f"Cannot load the model {self._source}: {error}\n"
                "Name a sentence-transformers model on the Hugging Face hub, or a folder that holds one."
            ) from error
        if model.device.type == "cpu":
            _widen_head(model)
        return model


def _widen_head(model: Any) -> None:
    """Runs products after pooling in float64: they have one row a text, so are always small."""
    from torch.nn import Linear

    for stage in list(model)[1:]:
        for layer in stage.modules():
            if isinstance(layer, Linear):
                layer.double()
                layer.register_forward_pre_hook(lambda _, inputs: inputs[0].double())
                layer.register_forward_hook(lambda _, inputs, output: output.float())


def model_name(model: str) -> str:
    """A hub name as it is; a folder by its name and contents, never by its path."""
    if not (folder := Path(model)).is_dir():
        return model
    digest = sha256()
    for name in sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file()):
        if not any(part.startswith(".") for part in name.parts):
            digest.update(name.as_posix().encode() + bytes.fromhex(file_digest(folder / name)))
    return f"{folder.resolve().name}@{digest.hexdigest()[:16]}"
