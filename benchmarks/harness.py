"""What every benchmark shares: timing with peak memory, and one line of output a comparison.

A benchmark is a script, `bench_<name>.py`, that calls `report`. `make benchmark` runs them all.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import psutil

PYTHON = sys.executable
COMMAND = (PYTHON, "-m", "wn_homonymy")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None = None

    def __str__(self) -> str:
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        return f"{self.seconds:,.3f} s{memory}"


def data_folder() -> Path:
    if "WN_HOMONYMY_DATA" not in os.environ:
        sys.exit("This benchmark needs real data: set WN_HOMONYMY_DATA (see docs/building.md).")
    return Path(os.environ["WN_HOMONYMY_DATA"])


def time_call(work: Callable[[], object]) -> Cost:
    """Time a call in this process. Use `time_process` where memory or imports count."""
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def time_process(*arguments: object, environment: Mapping[str, object] | None = None) -> Cost:
    """Time a command. Its peak memory is sampled, and summed over its child processes."""
    variables = {**os.environ, **{name: str(value) for name, value in (environment or {}).items()}}
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, arguments)), env=variables, stdout=output, stderr=output)
        while True:
            try:
                code = process.wait(0.05)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, _resident(process.pid))
        seconds = time.perf_counter() - start
        if code:
            output.seek(0)
            sys.exit(f"{arguments} failed:\n{output.read().decode()[-2000:]}")
    return Cost(seconds, peak / 1e6)


def _resident(pid: int) -> int:
    try:
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


def report(work: str, ours: Cost, beside: str = "", theirs: Cost | None = None, note: str = "") -> None:
    comparison = f" | {beside}: {theirs} | {theirs.seconds / ours.seconds:.1f}x" if theirs else ""
    print(f"{work}: {ours}{comparison}{f' | {note}' if note else ''}", flush=True)
