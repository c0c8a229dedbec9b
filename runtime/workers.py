"""Runs one function over many shards: in this process, in local ones, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar

from lexc.runtime.errors import InputError, LexcError

Shared = TypeVar("Shared")
Shard = TypeVar("Shard")
Outcome = TypeVar("Outcome")

# Starting a process takes about as long as this many shards do.
_SHARDS_WORTH_A_POOL = 6
_SHARDS_AHEAD_A_WORKER = 2
_CONNECTION_SECONDS = 10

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
            return _on_cluster(self.scheduler, function, shared, shards)
        shards = iter(shards)
        head = list(islice(shards, _SHARDS_WORTH_A_POOL)) if self.count > 1 else []
        if len(head) < _SHARDS_WORTH_A_POOL:
            return (function(shared, shard) for shard in chain(head, shards))
        return _on_processes(self.count, function, shared, chain(head, shards))


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_processes(
    count: int, function: Callable[..., Outcome], shared: Any, shards: Iterable[Any]
) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker, (shared,))
    try:
        yield from _in_order(lambda shard: pool.submit(_call_with_shared, function, shard), shards, count)
    except BrokenProcessPool as error:
        raise LexcError("a worker process died, perhaps for lack of memory. Try fewer: --workers 1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(shared: Any) -> None:
    import multiprocessing
    import signal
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


def _on_cluster(
    address: str, function: Callable[..., Outcome], shared: Any, shards: Iterable[Any]
) -> Iterator[Outcome]:
    try:
        import distributed
    except ImportError as error:
        raise LexcError("--scheduler needs Dask: pip install distributed") from error
    try:
        client = distributed.Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        # A task, unlike scattered data, is run again if the worker that holds it dies.
        held = client.submit(_unwrap, _Opaque(shared), pure=False)
        try:
            yield from _in_order(
                lambda shard: client.submit(_call_on_cluster, function, held, _Opaque(shard), pure=False),
                shards,
                max(sum(client.nthreads().values()), 1),
            )
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise LexcError(f"the Dask cluster at {address} failed: {error}") from error


class _Opaque:
    """Keeps Dask from searching a large argument for futures."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unwrap(wrapped: _Opaque) -> Any:
    return wrapped.value


def _call_on_cluster(function: Callable[..., Outcome], shared: Any, shard: _Opaque) -> Outcome:
    return function(shared, shard.value)


def _in_order(submit: Callable[[Any], Any], shards: Iterable[Any], workers: int) -> Iterator[Any]:
    running: deque[Any] = deque()
    for shard in shards:
        running.append(submit(shard))
        if len(running) > _SHARDS_AHEAD_A_WORKER * workers:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
