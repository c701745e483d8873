"""Worker processes that answer queries within limits.

Every query starts in the quick lane. One that outstays it there is killed and run again in the slow lane, so
however many slow queries there are, they cannot hold the workers that quick ones need.
"""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence
from contextlib import aclosing, suppress
from http import HTTPStatus
from pathlib import Path

from wn_homonymy.sparql.answer import MEDIA_TYPES, Answer
from wn_homonymy.sparql.limits import MEGABYTE, Limits, QueryError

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

    async def ask(self, text: str, media_types: Sequence[str] = MEDIA_TYPES) -> Answer:
        self.limits.check_size(len(text.encode(errors="replace")))
        for lane, seconds in self._lanes:
            try:
                await asyncio.wait_for(lane.acquire(), WAIT_SECONDS)
            except TimeoutError:
                raise QueryError("Every worker is busy. Try later.", HTTPStatus.SERVICE_UNAVAILABLE) from None
            try:
                with suppress(TimeoutError):
                    return await self._run(text, media_types, seconds)
            finally:
                lane.release()
        cause = f"The query was stopped at the time limit of {self.limits.seconds:g} seconds."
        raise QueryError(cause, HTTPStatus.GATEWAY_TIMEOUT)

    async def aclose(self) -> None:
        await asyncio.gather(*map(self._kill, list(self._workers)))

    async def _run(self, text: str, media_types: Sequence[str], seconds: float) -> Answer:
        worker = await self._worker()
        assert worker.stdin and worker.stdout
        try:
            async with asyncio.timeout(seconds):
                request = [text, media_types, seconds, self.limits.result_bytes]
                worker.stdin.write(json.dumps(request).encode() + b"\n")
                status, media_type, content = await _reply(worker)
        except BaseException as error:
            # asyncio does not report the end of a process until its output has been read.
            await asyncio.gather(self._kill(worker), worker.stdout.read())
            if not isinstance(error, EOFError):
                raise
            most = f"{self.limits.memory_bytes // MEGABYTE:,} MB"
            cause = f"The query was stopped: it passed the memory limit of {most}, or nests too deeply."
            raise QueryError(cause, HTTPStatus.UNPROCESSABLE_ENTITY) from error
        self._idle.append(worker)
        if status != HTTPStatus.OK:
            raise QueryError(content.decode(), status)
        return Answer(media_type, content)

    async def _worker(self) -> Process:
        while self._idle:
            if (worker := self._idle.pop()).returncode is None:
                return worker
            self._workers.discard(worker)
        arguments = "-P", "-m", f"{__package__}.worker", self._store, str(self.limits.memory_bytes)
        worker = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        self._workers.add(worker)
        try:
            await _reply(worker)
        except EOFError as error:
            await self._kill(worker)
            cause = "The SPARQL store cannot be opened. Run the command again, and it is rebuilt."
            raise QueryError(cause, HTTPStatus.INTERNAL_SERVER_ERROR) from error
        return worker

    async def _kill(self, worker: Process) -> None:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
        self._workers.discard(worker)


def ask_once(store: Path, text: str, media_types: Sequence[str], limits: Limits) -> Answer:
    async def ask() -> Answer:
        async with aclosing(Pool(store, limits, quick_seconds=0)) as pool:
            return await pool.ask(text, media_types)

    return asyncio.run(ask())


async def _reply(worker: Process) -> tuple[int, str, bytes]:
    assert worker.stdout
    status, media_type, length = json.loads(await worker.stdout.readuntil())
    return status, media_type, await worker.stdout.readexactly(length)
