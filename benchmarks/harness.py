"""What every benchmark shares: timing with peak memory, and one line of output a comparison.

A benchmark is a script, `bench_<name>.py`, that calls `report`. `make benchmark` runs them all.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import psutil

PYTHON = sys.executable
COMMAND = (PYTHON, "-m", "wn_homonymy")
ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None = None
    cpu_seconds: float | None = None

    def __str__(self) -> str:
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        cpu = f" ({self.cpu_seconds:,.1f} s of CPU)" if self.cpu_seconds else ""
        return f"{self.seconds:,.3f} s{cpu}{memory}"


def data_folder() -> Path:
    if "WN_HOMONYMY_DATA" not in os.environ:
        sys.exit("This benchmark needs real data: set WN_HOMONYMY_DATA (see docs/building.md).")
    return Path(os.environ["WN_HOMONYMY_DATA"])


def version_1() -> dict[str, object]:
    """The environment in which `COMMAND` and `PYTHON` run version 1, from `WN_HOMONYMY_V1` or from git."""
    checkout = Path(os.environ.get("WN_HOMONYMY_V1") or ROOT / "build" / "version-1")
    if not checkout.exists():
        archive = subprocess.check_output(["git", "archive", "b01e38c"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(checkout, filter="data")
    libraries = ROOT / "build" / "version-1-libraries"  # those that it needs and we no longer do
    missing = [name for name in ("pooch", "requests", "tqdm", "tenacity", "tomli_w") if not find_spec(name)]
    if missing and not libraries.exists():
        subprocess.check_call([PYTHON, "-m", "pip", "install", "--quiet", "--target", libraries, *missing])
    return {"PYTHONPATH": f"{checkout / 'builder'}{os.pathsep}{libraries}"}


def time_call(work: Callable[[], object]) -> Cost:
    """Time a call in this process. Use `time_process` where memory or imports count."""
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def time_process(*arguments: object, environment: Mapping[str, object] | None = None) -> Cost:
    """Time a command. Its peak memory is sampled, and summed over its child processes."""
    variables = {**os.environ, **{name: str(value) for name, value in (environment or {}).items()}}
    with tempfile.TemporaryFile() as output:
        start, cpu, peak = time.perf_counter(), _childrens_cpu(), 0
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
    return Cost(seconds, peak / 1e6, _childrens_cpu() - cpu)


def _childrens_cpu() -> float:
    return os.times().children_user + os.times().children_system


def _resident(pid: int) -> int:
    try:
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


def report(work: str, ours: Cost, beside: str = "", theirs: Cost | None = None, note: str = "") -> None:
    comparison = f" | {beside}: {theirs} | {theirs.seconds / ours.seconds:.1f}x" if theirs else ""
    print(f"{work}: {ours}{comparison}{f' | {note}' if note else ''}", flush=True)
