"""A process that answers queries one at a time, so that a runaway query can be killed.

It reads one line of JSON a query, and writes a line of JSON (status, media type, length) and that many bytes.
"""

import faulthandler
import json
import os
import signal
import sys
from http import HTTPStatus
from pathlib import Path

from pyoxigraph import Store

from wn_homonymy.sparql.answer import answer, copied_to_memory
from wn_homonymy.sparql.limits import QueryError

_GRACE_SECONDS = 2


def main(folder: str, memory_bytes: int, where: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    store = Store.read_only(folder)
    if where == "memory":
        store = copied_to_memory(store)
    os.utime(folder)  # in use, so not to be cleared from the cache
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # On top of what is reserved already: the store's threads have a stack for each core.
        memory_bytes += int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        inherited = resource.getrlimit(resource.RLIMIT_DATA)[1]
        most = memory_bytes if inherited == resource.RLIM_INFINITY else min(memory_bytes, inherited)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    _reply(HTTPStatus.OK, "", b"")
    for line in sys.stdin.buffer:
        text, media_types, seconds, result_bytes = json.loads(line)
        # Ends this process even if its parent was killed, and needs no turn of the interpreter.
        faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
        try:
            found = answer(store, text, media_types, result_bytes)
            reply = HTTPStatus.OK.value, found.media_type, found.content
        except QueryError as error:
            reply = error.status, "", str(error).encode()
        faulthandler.cancel_dump_traceback_later()
        _reply(*reply)


def _reply(status: int, media_type: str, content: bytes) -> None:
    sys.stdout.buffer.writelines([json.dumps([status, media_type, len(content)]).encode(), b"\n", content])
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
