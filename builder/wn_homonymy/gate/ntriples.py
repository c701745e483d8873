"""Any RDF file as N-Triples, from a parser in a process of its own.

The parser can overflow its stack on deep nesting, which must not take the caller down. It also gets a core to
itself. It has no way to fetch a context or an import.
"""

import gzip
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import InputError

MAX_TRIPLES = 30_000_000

_BATCH_BYTES = 1 << 20
_REFUSED = 3  # the exit status that comes with a cause and a line on standard error


def read_lines(path: Path, format: RdfFormat) -> Iterator[list[bytes]]:
    """Batches of lines. A file that cannot be parsed raises `InputError`, perhaps after some batches."""
    command = [sys.executable, "-P", "-m", __name__, str(path), format.media_type]
    count = 0
    with subprocess.Popen(command, _BATCH_BYTES, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parser:
        assert parser.stdout and parser.stderr
        while lines := parser.stdout.readlines(_BATCH_BYTES):
            if (count := count + len(lines)) > MAX_TRIPLES:
                parser.kill()
                raise InputError(path, f"has over {MAX_TRIPLES:,} triples, the most that the gate reads")
            if not lines[-1].endswith(b"\n"):  # the parser stopped in mid-line
                lines.pop()
            yield lines
        complaint = parser.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
    if parser.returncode == _REFUSED:
        raise InputError(path, *json.loads(complaint))
    if parser.returncode:
        raise InputError(path, f"stopped the parser: {complaint or 'it is nested too deeply'}")


def _convert(path: Path, format: RdfFormat) -> tuple[str, int | None] | None:
    """Write the triples to standard output, or return what is wrong and on which line."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            if file.read(3) != b"\xef\xbb\xbf":
                file.seek(0)
            quads = parse(file, format, without_named_graphs=True)  # type: ignore[arg-type]
            with open(sys.stdout.fileno(), "wb", _BATCH_BYTES, closefd=False) as output:
                serialize(quads, output, RdfFormat.N_TRIPLES)
    except SyntaxError as error:
        return f"is not {format.name} that stands alone: {error.msg[:300]}", error.lineno
    except DAMAGE as error:
        return f"is cut short or is not gzip: {error}", None
    except (OSError, MemoryError) as error:
        return f"cannot be read: {error}", None
    return None


if __name__ == "__main__":
    if refusal := _convert(Path(sys.argv[1]), RdfFormat.from_media_type(sys.argv[2]) or RdfFormat.TURTLE):
        print(json.dumps(refusal), file=sys.stderr)
        sys.exit(_REFUSED)
