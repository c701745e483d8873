"""Other processes, for steps that need nothing from one another."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

_MOST = 2  # since reading one wordnet takes nearly 1 GB
_IDLE_SECONDS = 5  # after which a worker ends, so that it holds no memory and outlives no killed build


@contextmanager
def workers(are_worth_starting: bool) -> Iterator[Executor]:
    """joblib's workers, unlike those of `multiprocessing`, do not run the caller's script again."""
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor

    if not are_worth_starting or cpu_count() == 1:
        with ThreadPoolExecutor(1) as thread:
            yield thread
        return
    pool = ProcessPoolExecutor(_MOST, timeout=_IDLE_SECONDS)
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
