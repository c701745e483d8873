"""Watching a server's query workers."""

import time
from contextlib import suppress

import psutil


def wait_for_busy_workers(server, wanted):
    """Wait until some workers have run for half a second on end, or until none runs at all."""

    def is_running(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_RUNNING

    for _ in range(40):
        looks = []
        for _ in range(10):
            looks.append(set(filter(is_running, psutil.Process(server.pid).children())))
            time.sleep(0.05)
        if (busy := set.intersection(*looks)) if wanted else not (busy := set.union(*looks)):
            return list(busy)
    raise AssertionError("no query ran" if wanted else "a query ran on")
