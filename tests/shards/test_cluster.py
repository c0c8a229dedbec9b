"""Against a real Dask scheduler and two worker processes on loopback."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import lexc
from lexc.runtime.building.corpus import segmenting
from lexc.runtime.lexicon import rows
from lexc.runtime.shards.workers import Workers

on_dask = pytest.importorskip("lexc.runtime.shards.cluster")

# Each command runs on corpus.txt, with hotel.json at hand, and writes to the file that it is given.
COMMANDS = {
    "build": (["build", "corpus.txt", "--no-cache", "--user-dict", "dictionary.txt"], ".json"),
    "score": (["score", "hotel.json", "corpus.txt"], ".tsv"),
    "opinions": (["opinions", "hotel.json", "corpus.txt"], ".xlsx"),
}
SCHEDULER = """
import asyncio, distributed
async def serve():
    address = "127.0.0.1:0"
    async with distributed.Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address=address) as scheduler:
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(serve())
"""
# A doomed worker is killed as it starts its third task, when it holds both results and unfinished work.
WORKER = """
import asyncio, sys, distributed, psutil
class Doom(distributed.WorkerPlugin):
    started = 0
    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 3:
            psutil.Process().kill()
async def serve():
    options = dict(host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0")
    async with distributed.Worker(sys.argv[1], plugins=[Doom()] * (sys.argv[2] == "True"), **options) as worker:
        print(worker.address, flush=True)
        await worker.finished()
asyncio.run(serve())
"""


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, program, *arguments):
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        command = [sys.executable, "-c", program, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.folder, env=environment)
        self.processes.append(process)
        process.address = process.stdout.readline().strip()
        assert process.address.startswith("tcp://127.0.0.1:")
        return process

    def add_worker(self, doomed=False):
        return self.start(WORKER, self.scheduler.address, doomed)


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.scheduler = cluster.start(SCHEDULER)
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.communicate()


@pytest.mark.parametrize("name", COMMANDS)
def test_the_same_bytes_though_a_worker_is_killed_midway(name, cluster, run, write, reviews, hotel, monkeypatch):
    """A command needs a dozen shards or so for the doomed worker to reach its third."""
    monkeypatch.setattr(segmenting, "_SHARD_CHARACTERS", 2000)
    monkeypatch.setattr(rows, "_SHARD_CHARACTERS", 2000)
    write("corpus.txt", "".join(f"{text}{number}\n" for number in range(6) for text in reviews))
    write("dictionary.txt", "房间很 90000000\n")
    hotel.save("hotel.json")
    arguments, extension = COMMANDS[name]
    doomed, survivor = cluster.add_worker(doomed=True), cluster.add_worker()

    run(*arguments, "-o", f"cluster{extension}", "--scheduler", cluster.scheduler.address)
    run(*arguments, "-o", f"local{extension}", "--workers", 1)

    assert doomed.wait(10) != 0 and survivor.poll() is None
    assert Path(f"cluster{extension}").read_bytes() == Path(f"local{extension}").read_bytes()


def test_a_cluster_with_no_workers_or_no_scheduler_is_reported(cluster, run, write, monkeypatch):
    monkeypatch.setattr(on_dask, "_SECONDS_WITHOUT_WORKERS", 0)
    monkeypatch.setattr(on_dask, "_CONNECTION_SECONDS", 2)
    arguments = ("build", write("a.txt", "很干净\n"), "--scheduler", cluster.scheduler.address)
    assert "no workers" in run(*arguments, status=1).stderr
    cluster.scheduler.kill()
    cluster.scheduler.wait()
    assert "no Dask scheduler answers" in run(*arguments, status=1).stderr
    assert not Path("lexicon.json").exists()


def test_errors_on_a_working_cluster(cluster, run, write, monkeypatch):
    cluster.add_worker()
    address = cluster.scheduler.address
    write("bad.txt", "很干净\n".encode() * 100 + b"\xff")
    assert "bad.txt, line 101" in run("build", "bad.txt", "--scheduler", address, status=1).stderr
    monkeypatch.setattr(on_dask, "VERSION", "0.0.1")
    assert "Install the same" in run("build", write("a.txt", "很干净\n"), "--scheduler", address, status=1).stderr


def test_a_scheduler_that_dies_midway_is_reported(cluster, monkeypatch):
    monkeypatch.setattr(on_dask, "_CONNECTION_SECONDS", 2)
    cluster.add_worker()
    powers = Workers(scheduler=cluster.scheduler.address).map(pow, 2, range(100))
    assert next(powers) == 1
    cluster.scheduler.kill()
    with pytest.raises(lexc.LexcError, match=r"Dask cluster at .* failed"):
        list(powers)


def test_without_dask_the_message_says_what_to_install(run, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in run("build", write("a.txt", "很干净\n"), "--scheduler", "unused", status=1).stderr
