"""Building the store in another process, so that a server's pages do not wait for the interpreter."""

import atexit
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

import msgspec

from wn_homonymy.core.sense import Base
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.sparql.store import cached_store, is_cached
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.view import View, open_view

_Order = tuple[str, dict[str, str | None], list[str], Base | None]


def store_built_aside(view: View, files: Sequence[Path], lender: Wordnet | None) -> Path:
    """As `cached_store`. If the other process fails, this one meets the same fault and reports it."""
    lender = None if view.has_glosses else lender
    if not is_cached(view, files, lender):
        options = {"variant": view.variant, "wordnet": view.wordnet_name, "base_iri": view.base_iri}
        order = str(view.release.folder), options, list(map(str, files)), lender and lender.base
        command = sys.executable, "-P", "-m", __name__
        with Popen(command, stdin=PIPE, stdout=DEVNULL, start_new_session=True) as builder:
            atexit.register(builder.kill)  # Ctrl-C does not reach it; the next build clears its draft away
            builder.communicate(msgspec.msgpack.encode(order))
    return cached_store(view, files, lender)


def main() -> None:
    folder, options, files, base = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=_Order)
    view = open_view(folder, **options)  # type: ignore[arg-type]
    cached_store(view, list(map(Path, files)), Wordnet(base.lexicon, base) if base else None)


if __name__ == "__main__":
    with suppress(HomonymyError, OSError, msgspec.DecodeError):
        main()
