"""Worker processes that answer queries within limits.

A server's first choice is one worker with a copy of the store in memory, which is several times faster. While
that is loading or busy, a query starts in the quick lane. One that outstays it there is killed and run again
in the slow lane, so however many slow queries there are, they cannot hold the workers that quick ones need.
"""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence
from contextlib import aclosing, suppress
from http import HTTPStatus
from pathlib import Path

from wn_homonymy.sparql.answer import MEDIA_TYPES, Answer
from wn_homonymy.sparql.limits import MEGABYTE, Limits, QueryError

log = logging.getLogger(__name__)

QUICK_SECONDS = 2.0
QUICK_WORKERS, SLOW_WORKERS = 6, 2
WAIT_SECONDS = 60.0  # for a worker, in either lane


class Pool:
    def __init__(self, store: Path, limits: Limits, quick_seconds: float = QUICK_SECONDS) -> None:
        self.limits = limits
        self._store = store
        self._lanes = [(asyncio.Semaphore(SLOW_WORKERS), limits.seconds)]
        if quick_seconds:
            self._lanes.insert(0, (asyncio.Semaphore(QUICK_WORKERS), min(quick_seconds, limits.seconds / 2)))
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._idle_in_memory: list[Process] = []
        self._answered = asyncio.Event()

    async def keep_in_memory(self) -> None:
        """Load the copy in memory. If its worker is killed, the next answer brings it back."""
        if sum(path.stat().st_size for path in self._store.iterdir()) > self.limits.memory_bytes:
            return None
        with suppress(QueryError):  # with too little memory, the store on disk has to do
            while True:
                self._idle_in_memory.append(worker := await self._start("memory"))
                log.info("The SPARQL store is in memory, where queries are faster.")
                await worker.wait()
                if worker in self._idle_in_memory:  # the system ended it, for want of memory
                    return self._idle_in_memory.clear()
                self._answered.clear()
                await self._answered.wait()

    async def ask(self, text: str, media_types: Sequence[str] = MEDIA_TYPES) -> Answer:
        """Cancelling this ends the query."""
        self.limits.check_size(len(text.encode(errors="replace")))
        if self._idle_in_memory:
            with suppress(TimeoutError):
                return await self._run(self._idle_in_memory, text, media_types, self.limits.seconds)
        else:
            for lane, seconds in self._lanes:
                await _enter(lane)
                try:
                    with suppress(TimeoutError):
                        return await self._run(self._idle, text, media_types, seconds)
                finally:
                    lane.release()
        cause = f"The query was stopped at the time limit of {self.limits.seconds:g} seconds."
        raise QueryError(cause, HTTPStatus.GATEWAY_TIMEOUT)

    async def aclose(self) -> None:
        await asyncio.gather(*map(self._kill, list(self._workers)))

    async def _run(
        self, idle: list[Process], text: str, media_types: Sequence[str], seconds: float
    ) -> Answer:
        idle[:] = (worker for worker in idle if worker.returncode is None)
        worker = idle.pop() if idle else await self._start("disk")
        assert worker.stdin
        request = [text, media_types, seconds, self.limits.result_bytes]
        worker.stdin.write(json.dumps(request).encode() + b"\n")
        try:
            async with asyncio.timeout(seconds):
                status, media_type, content = await self._reply(worker)
        except EOFError as error:
            most = f"{self.limits.memory_bytes // MEGABYTE:,} MB"
            cause = f"The query was stopped: it passed the memory limit of {most}, or nests too deeply."
            raise QueryError(cause, HTTPStatus.UNPROCESSABLE_ENTITY) from error
        idle.append(worker)
        self._answered.set()
        if status != HTTPStatus.OK:
            raise QueryError(content.decode(), status)
        return Answer(media_type, content)

    async def _start(self, where: str) -> Process:
        arguments = "-P", "-m", f"{__package__}.worker", self._store, str(self.limits.memory_bytes), where
        worker = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        self._workers.add(worker)
        try:
            await self._reply(worker)
        except EOFError as error:
            cause = "The SPARQL store cannot be opened. Run the command again, and it is rebuilt."
            raise QueryError(cause, HTTPStatus.INTERNAL_SERVER_ERROR) from error
        return worker

    async def _reply(self, worker: Process) -> tuple[int, str, bytes]:
        """A worker whose reply is not awaited to the end is killed."""
        assert worker.stdout
        try:
            status, media_type, length = json.loads(await worker.stdout.readuntil())
            return status, media_type, await worker.stdout.readexactly(length)
        except BaseException:
            await self._kill(worker)
            raise

    async def _kill(self, worker: Process) -> None:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()  # asyncio does not report the end until the output has been read
        self._workers.discard(worker)


async def _enter(lane: asyncio.Semaphore) -> None:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            await lane.acquire()
    except TimeoutError:
        raise QueryError("Every worker is busy. Try later.", HTTPStatus.SERVICE_UNAVAILABLE) from None


def ask_once(store: Path, text: str, media_types: Sequence[str], limits: Limits) -> Answer:
    async def ask() -> Answer:
        async with aclosing(Pool(store, limits, quick_seconds=0)) as pool:
            return await pool.ask(text, media_types)

    return asyncio.run(ask())
