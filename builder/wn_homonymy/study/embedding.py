"""A word's vector in context, and a sense's vector as the mean over its occurrences."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np

from wn_homonymy.encoders import Encoder, Vectors, embed
from wn_homonymy.encoders.any_model import model_name
from wn_homonymy.encoders.model import equal_length_batches
from wn_homonymy.study.corpus import Corpus
from wn_homonymy.support.errors import HomonymyError

_BATCH_TOKENS = 1024


class TargetEncoder:
    """Encodes `before<TAB>target<TAB>after` as the mean of the target's word pieces in the last layer."""

    def __init__(self, model: str) -> None:
        self._source = model

    @cached_property
    def stamp(self) -> str:
        return f"{model_name(self._source)} (target word, last layer, float32)"

    def encode(self, texts: Sequence[str]) -> Vectors:
        import torch

        _, model = self._loaded
        ids, targets = zip(*map(self._pieces, texts), strict=True)
        vectors = {}
        for rows in equal_length_batches(map(len, ids), _BATCH_TOKENS):
            batch = torch.tensor([ids[row] for row in rows], device=model.device)
            with torch.inference_mode():
                states = model(input_ids=batch, attention_mask=torch.ones_like(batch))[0].cpu().numpy()
            for row, pieces in zip(rows, states, strict=True):
                vectors[row] = pieces[targets[row]].mean(axis=0)
        return np.array([vectors[row] for row in range(len(texts))], np.float32)

    def _pieces(self, text: str) -> tuple[list[int], list[int]]:
        """The window's word pieces, and the places of the target's among them."""
        tokenizer, model = self._loaded
        before, target, after = text.split("\t")
        head = f"{before} {target}".lstrip()
        pieces = tokenizer(f"{head} {after}".rstrip(), return_offsets_mapping=True, verbose=False)
        start, end = len(head) - len(target), len(head)
        places = [at for at, span in enumerate(pieces["offset_mapping"]) if span[0] < end and span[1] > start]
        limit = min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", np.inf))
        if len(pieces["input_ids"]) > limit:
            raise HomonymyError(
                f"A window around {target[:40]!r} has more than the {limit} word pieces "
                f"that {self._source} takes. Choose a smaller --window."
            )
        if not places:
            raise HomonymyError(f"{self._source} has no word piece for the tagged token {target[:40]!r}.")
        return pieces["input_ids"], places

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModel, AutoTokenizer, logging

        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()  # or it lists the unused weights of the language-model head
        try:
            tokenizer = AutoTokenizer.from_pretrained(self._source)
            model = AutoModel.from_pretrained(self._source, dtype=torch.float32)
        except Exception as error:  # Each model format and the hub client has exceptions of its own.
            raise HomonymyError(
                f"Cannot load the model {self._source}: {error}\n"
                "Name an encoder on the Hugging Face hub, or a folder that holds one."
            ) from error
        finally:
            logging.set_verbosity(verbosity)
        encoder = model.get_encoder() if model.config.is_encoder_decoder else model
        return tokenizer, encoder.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def windows(corpus: Corpus, key: str, reach: int, cap: int) -> list[str]:
    """A sense's occurrences as `TargetEncoder` takes them. A `cap` of 0 keeps them all."""
    shuffled = list(corpus.occurrences[key])
    Random(key).shuffle(
        shuffled
    )  # By the key alone, so a higher cap or another set of words reuses the cache.
    return ["\t".join(each.split(reach)) for each in shuffled[: cap or None]]


def sense_vectors(
    encoder: Encoder, corpus: Corpus, keys: Iterable[str], reach: int, cap: int
) -> dict[str, Vectors]:
    texts = {key: windows(corpus, key, reach, cap) for key in keys}
    vectors = embed(encoder, [text for sense in texts.values() for text in sense])
    senses = np.split(vectors, list(accumulate(map(len, texts.values()))))
    return {key: sense.mean(axis=0) for key, sense in zip(texts, senses, strict=False)}
