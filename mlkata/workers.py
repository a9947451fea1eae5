"""A pool of processes that ends with its owner, however the owner ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.queues import SimpleQueue

from mlkata.bridge import launch

# Each worker holds scikit-learn, about 170 MB, and more than this would pass 1 GB.
MAX_WORKERS = 4


def cores() -> int:
    """MLKATA_JOBS is for containers, which see more cores than they may use."""
    if (jobs := os.environ.get("MLKATA_JOBS", "")).isdecimal():
        return max(int(jobs), 1)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


@contextmanager
def pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("fork" if launch.forks() else "spawn")
    others = set(multiprocessing.active_children())
    own_cores = context.SimpleQueue()
    for core in _cores_to_pin(workers):
        own_cores.put(core)
    executor = ProcessPoolExecutor(workers, context, _start_worker, (own_cores,))
    try:
        yield executor
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        executor.shutdown(cancel_futures=True)


def _cores_to_pin(workers: int) -> list[int | None]:
    """A worker and its child take turns, which is quicker on one core than across two."""
    if sys.platform == "linux" and len(os.sched_getaffinity(0)) == workers:
        return list(os.sched_getaffinity(0))
    return [None] * workers


def _start_worker(own_cores: "SimpleQueue[int | None]") -> None:
    if (core := own_cores.get()) is not None:
        os.sched_setaffinity(0, [core])
    # Ctrl-C is the owner's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_owner, daemon=True).start()
    launch.prepare()


def _exit_with_owner() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
