"""The default encoder: all-MiniLM-L6-v2 in 8-bit integers, on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wn_homonymy.encoders.model import Vectors, equal_length_batches
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_SHA256 = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_MAX_TOKENS = 256  # Where sentence-transformers cuts this model's input.
_DIMENSIONS = 384
_BATCH_TOKENS = 320
_COMMONEST_WORD = 1990  # From about this token on, the vocabulary is in order of frequency.


class MiniLMEncoder:
    # The number changes with anything that changes a vector.
    stamp = "sentence-transformers/all-MiniLM-L6-v2 (onnxruntime, int8, tuning 1)"

    def encode(self, texts: Sequence[str]) -> Vectors:
        tokens, (words, session) = self._tokens(texts), self._model
        vectors = np.empty((len(texts), _DIMENSIONS), np.float32)

        def run(rows: list[int]) -> None:
            after_cls = np.array([tokens[row] for row in rows])[:, 1:]
            [vectors[rows]] = session.run(None, {"words": words[after_cls]})

        # One single-threaded call a core: no core ever waits for another inside a batch.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(run, equal_length_batches(map(len, tokens), _BATCH_TOKENS)))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def sketch(self, texts: Sequence[str]) -> Vectors:
        """Rough vectors that cost next to nothing: each sums a text's word vectors, the rare ones loudest."""
        from scipy.sparse import csr_array

        tokens, words = [ids[1:-1] for ids in self._tokens(texts)], self._model[0]
        columns = np.fromiter(chain.from_iterable(tokens), np.int32)
        weights = np.log1p(np.maximum(columns - _COMMONEST_WORD, 1), dtype=np.float32)
        starts = np.cumsum([0, *map(len, tokens)])
        return np.asarray(csr_array((weights, columns, starts), (len(texts), len(words))) @ words)

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self._tokenize(list(texts))]

    @cached_property
    def _tokenize(self) -> Any:
        tokenizers: Any = import_module("tokenizers")
        tokenizer = tokenizers.Tokenizer.from_file(str(_download("tokenizer.json")))
        if hasattr(tokenizer, "compile"):
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(_MAX_TOKENS)
            return tokenizer.compile().encode_batch
        tokenizer.no_padding()  # `transformers` holds the library below 1.0, with this API.
        tokenizer.enable_truncation(_MAX_TOKENS)
        return tokenizer.encode_batch_fast

    @cached_property
    def _model(self) -> tuple[Vectors, Any]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it stores a device id, and reports its use
        import onnxruntime

        from wn_homonymy.encoders.minilm_graph import MiniLMGraph
        from wn_homonymy.encoders.onnx_graph import read_weights

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Its fusions gain nothing here, and SkipLayerNormalization is six times slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        graph = MiniLMGraph(read_weights(_download("onnx/model.onnx")))
        return graph.words, onnxruntime.InferenceSession(graph.build(), options, ["CPUExecutionProvider"])


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    kept = try_to_load_from_cache(_REPOSITORY, name, revision=_REVISION)  # `hf_hub_download` may go online
    try:
        path = Path(kept if isinstance(kept, str) else hf_hub_download(_REPOSITORY, name, revision=_REVISION))
    except Exception as error:  # The hub client lets its HTTP library's exceptions through.
        raise HomonymyError(
            f"Cannot download {name} of the model {_REPOSITORY}: {error}\n"
            "Connect to the Hugging Face hub once, or set HF_HOME to a copy of its cache."
        ) from error
    if file_digest(path) != _SHA256[name]:
        raise InputError(path.resolve(), "is damaged; delete it, and it will be downloaded again")
    return path
