"""Sentence encoders, and the disk cache in front of them."""

from wn_homonymy.encoders.cache import embed
from wn_homonymy.encoders.model import Encoder, Vectors

__all__ = ["DEFAULT_MODEL", "Encoder", "Vectors", "embed", "load_encoder"]

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder(model: str = DEFAULT_MODEL) -> Encoder:
    """The encoder for a model's name or folder. Nothing is downloaded or loaded until it first encodes."""
    from wn_homonymy.encoders.any_model import SentenceTransformerEncoder
    from wn_homonymy.encoders.minilm import MiniLMEncoder

    if DEFAULT_MODEL in (model, f"sentence-transformers/{model}"):
        return MiniLMEncoder()
    return SentenceTransformerEncoder(model)
