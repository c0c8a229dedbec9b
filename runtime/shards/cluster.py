"""Runs shards on a Dask cluster."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import distributed

from lexc.runtime.model.errors import InputError, LexcError
from lexc.runtime.model.version import VERSION, library_versions
from lexc.runtime.shards.workers import Outcome, in_order

_CONNECTION_SECONDS = 10
# Long enough for a cluster to start a worker in place of one that died.
_SECONDS_WITHOUT_WORKERS = 120


class _Parcel(distributed.WorkerPlugin):
    """Holds a value that Dask must not search for futures. As a plugin, it reaches every worker, present or to come."""

    def __init__(self, value: Any) -> None:
        self.value = value


def on_cluster(address: str, function: Callable[..., Outcome], shared: Any, shards: Iterable[Any]) -> Iterator[Outcome]:
    try:
        client = distributed.Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    name, versions = f"lexc-{secrets.token_hex(8)}", _versions()

    def submit(shard: Any) -> Any:
        return client.submit(_call, versions, function, name, _Parcel(shard), pure=False)

    with client:
        try:
            # Were `shared` a task, the death of the worker that held it could leave the others waiting for ever.
            client.register_plugin(_Parcel(shared), name)
            for future in in_order(submit, shards, lambda: sum(client.nthreads().values())):
                yield _result(client, future)
        except LexcError:
            raise
        except Exception as error:  # Dask has no one class for a lost scheduler, a lost worker or a missing module.
            raise LexcError(
                f"the Dask cluster at {address} failed, or lacks lexc: {type(error).__name__}: {error}"
            ) from error
        finally:
            with suppress(Exception):
                client.unregister_worker_plugin(name)


def _result(client: Any, future: Any) -> Any:
    """Dask itself would wait for ever on a cluster with no workers."""
    staffed = time.monotonic()
    while True:
        try:
            return future.result(timeout=1)
        except TimeoutError:
            if future.status == "error":
                raise
        if client.nthreads():
            staffed = time.monotonic()
        elif time.monotonic() - staffed > _SECONDS_WITHOUT_WORKERS:
            raise LexcError(f"the Dask cluster has had no workers for {_SECONDS_WITHOUT_WORKERS} seconds.")


def _versions() -> str:
    """Of all that decides how a shard is read."""
    libraries = library_versions()
    return ", ".join([f"lexc {VERSION}", *(f"{name} {libraries.get(name)}" for name in ("opencc", "rjieba"))])


def _call(versions: str, function: Callable[..., Outcome], name: str, shard: _Parcel) -> Outcome:
    if versions != _versions():
        raise LexcError(f"a Dask worker has {_versions()}, and this machine has {versions}. Install the same on both.")
    shared: Any = distributed.get_worker().plugins[name]
    return function(shared.value, shard.value)
