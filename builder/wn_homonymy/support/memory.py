"""Pausing the garbage collector, and giving memory back."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_CACHED = type(cache(len))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of small objects with no cycles among them: looking for cycles would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def give_back() -> None:
    """What our functions have cached is scattered through freed memory, and pins 1 GB after a build."""
    ours = [module for name, module in [*sys.modules.items()] if name.startswith("wn_homonymy.")]
    for value in [value for module in ours for value in vars(module).values()]:
        if isinstance(value, _CACHED):
            value.cache_clear()
    gc.collect()
