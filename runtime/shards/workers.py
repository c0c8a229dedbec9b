"""Runs one function over many shards: in this process, in local ones, or on a Dask cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any, TypeVar

from lexc.runtime.model.errors import LexcError

Shared = TypeVar("Shared")
Shard = TypeVar("Shard")
Outcome = TypeVar("Outcome")

# Starting a process takes about as long as this many shards do.
_SHARDS_WORTH_A_POOL = 6
_SHARDS_AHEAD_A_WORKER = 2
_MOST_PROCESSES = 61  # Windows allows no more.

_shared_in_worker: Any = None


@dataclass(frozen=True)
class Workers:
    count: int = 1
    scheduler: str | None = None

    def map(
        self, function: Callable[[Shared, Shard], Outcome], shared: Shared, shards: Iterable[Shard]
    ) -> Iterator[Outcome]:
        """`function(shared, shard)` for each shard, in order and in flat memory. Each worker gets `shared` once."""
        if self.scheduler:
            if not find_spec("distributed"):
                raise LexcError("--scheduler needs Dask: pip install distributed")
            from lexc.runtime.shards.cluster import on_cluster

            return on_cluster(self.scheduler, function, shared, shards)
        shards = iter(shards)
        head = list(islice(shards, _SHARDS_WORTH_A_POOL)) if self.count > 1 else []
        if len(head) < _SHARDS_WORTH_A_POOL:
            return (function(shared, shard) for shard in chain(head, shards))
        return _on_processes(min(self.count, _MOST_PROCESSES), function, shared, chain(head, shards))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_processes(
    count: int, function: Callable[..., Outcome], shared: Any, shards: Iterable[Any]
) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker, (shared,))

    def submit(shard: Any) -> Any:
        with _interrupts_held():
            return pool.submit(_call_with_shared, function, shard)

    try:
        yield from (future.result() for future in in_order(submit, shards, lambda: count))
    except BrokenProcessPool as error:
        raise LexcError(
            "a worker process died, perhaps for lack of memory. Try fewer: --workers 1. "
            'A Python script that uses workers must start under `if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in this block inherits it, so Ctrl-C cannot reach it while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(shared: Any) -> None:
    import multiprocessing
    import threading

    global _shared_in_worker
    _shared_in_worker = shared
    # Ctrl-C is the parent's to handle, and a killed parent must leave no orphans.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _call_with_shared(function: Callable[..., Outcome], shard: Any) -> Outcome:
    return function(_shared_in_worker, shard)


def in_order(submit: Callable[[Any], Any], shards: Iterable[Any], workers: Callable[[], int]) -> Iterator[Any]:
    """Each shard's future, with only a few submitted ahead of it. A cluster may grow or shrink meanwhile."""
    running: deque[Any] = deque()
    for shard in shards:
        running.append(submit(shard))
        if len(running) > _SHARDS_AHEAD_A_WORKER * workers():
            yield running.popleft()
    while running:
        yield running.popleft()
