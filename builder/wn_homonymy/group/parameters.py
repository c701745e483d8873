"""The fitted parameters of `consensus`. `wn-homonymy refit` writes them."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from wn_homonymy.support.errors import InputError

SHIPPED = Path(__file__).with_name("parameters.json")


@dataclass(frozen=True)
class Parameters:
    apart: dict[str, float]  # weights in the log-odds that two senses are in different lemmas
    confidence: dict[str, float]  # weights in the log-odds that a sense with no review is in the right lemma
    reviewed: dict[str, float]  # the confidence of a reviewed sense, by `curated.confirmations`


def read_parameters(path: Path = SHIPPED) -> Parameters:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Parameters)
    except msgspec.DecodeError as error:
        raise InputError(path, f"does not hold the parameters that `refit` writes: {error}") from error


def write_parameters(parameters: Parameters, path: Path) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(parameters)) + b"\n")
