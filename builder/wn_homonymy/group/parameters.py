"""The fitted parameters of `consensus`. `wn-homonymy refit` writes them."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import write_whole

SHIPPED = Path(__file__).with_name("parameters.json")


@dataclass(frozen=True)
class Parameters:
    apart: dict[str, float]  # weights in the log-odds that two senses are in different lemmas
    confidence: dict[str, float]  # weights in the log-odds that a sense with no review is in the right lemma
    reviewed: dict[str, float]  # the same for a reviewed sense


def read_parameters(path: Path = SHIPPED) -> Parameters:
    try:
        found = msgspec.json.decode(path.read_bytes(), type=Parameters)
    except msgspec.DecodeError as error:
        raise InputError(path, f"does not hold the parameters that `refit` writes: {error}") from error
    # Version 1 wrote three rates under `reviewed`, and no weights.
    return found if "bias" in found.reviewed else replace(found, reviewed=read_parameters().reviewed)


def write_parameters(parameters: Parameters, path: Path) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(parameters)) + b"\n")
