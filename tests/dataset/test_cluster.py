"""A real Dask scheduler and real workers, each a process on loopback."""

import json
import logging
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import distributed
import pyarrow.parquet as pq
import pytest

import mazekit as mk
from mazekit import dataset
from mazekit.batch import cluster

OPTIONS = {"count": 20_000, "shape": (5, 5), "seed": 7, "shard_size": 500, "split": (80, 10, 10)}


class Dask:
    def __init__(self, stack, folder):
        self.stack, self.folder, file = stack, folder, folder / "scheduler.json"
        # Nothing but the workers and the client may need mazekit.
        (folder / "bare").mkdir()
        (folder / "bare/mazekit.py").write_text("raise ImportError")
        self.scheduler = self.start(
            *("scheduler", "--port", "0", "--scheduler-file", file), PYTHONPATH=str(folder / "bare")
        )
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline and self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def start(self, role, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.dask_{role}", *local, *arguments],
            cwd=self.folder,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment,
            stderr=subprocess.DEVNULL,
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def workers(self, number):
        started = [self.start("worker", self.address, "--nthreads", "1", "--no-nanny") for _ in range(number)]
        with distributed.Client(self.address) as client:
            client.wait_for_workers(number, timeout=60)
        return started

    def on_workers(self, code):
        with distributed.Client(self.address) as client:
            client.run(exec, code, {})


@pytest.fixture(autouse=True)
def logs_reach_pytest(monkeypatch):
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:
        yield Dask(stack, tmp_path)


def killing(process, after):
    """A progress function that kills the process once so many rows are done."""

    def progress(stage, done, total):
        if stage == "Mazes" and after <= done < total:
            process.kill()
            process.wait()

    return progress


def test_a_run_outlives_a_worker_and_resumes_after_losing_the_cluster(
    dask, tmp_path, monkeypatch, capfd, caplog
):
    dataset.write(tmp_path / "serial", workers=1, **OPTIONS)
    serial = pq.read_table(tmp_path / "serial")
    first, second = dask.workers(2)
    dataset.write(tmp_path / "a", scheduler=dask.address, progress=killing(first, 3000), **OPTIONS)
    assert first.returncode is not None
    assert pq.read_table(tmp_path / "a").equals(serial)

    monkeypatch.setattr(cluster, "NEXT_WORKER_SECONDS", 0)
    with pytest.raises(mk.MazeError, match=r"has no workers.*rows written are kept"):
        dataset.write(tmp_path / "b", scheduler=dask.address, progress=killing(second, 3000), **OPTIONS)
    dask.workers(1)
    with pytest.raises(mk.MazeError, match=r"lost the Dask scheduler.*rows written are kept"):
        dataset.write(
            tmp_path / "b", scheduler=dask.address, progress=killing(dask.scheduler, 12000), **OPTIONS
        )
    assert dataset.write(tmp_path / "b", workers=1, **OPTIONS).kept >= 11500
    assert pq.read_table(tmp_path / "b").equals(serial)
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_none_of_dasks_loggers_speaks_during_a_run():
    names = [name for name in logging.root.manager.loggerDict if name.startswith(("distributed", "tornado"))]
    with cluster._hushed():
        assert [name for name in names if logging.getLogger(name).isEnabledFor(logging.ERROR)] == []


def test_workers_that_cannot_do_the_work(dask, tmp_path, monkeypatch):
    def refusal():
        with pytest.raises(mk.MazeError) as caught:
            dataset.write(tmp_path / "set", 10, scheduler=dask.address)
        return str(caught.value)

    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    assert f"`dask worker {dask.address}`" in refusal()
    dask.workers(1)
    with cluster.executor(dask.address) as (pool, threads):
        assert threads == 1 and pool.submit(pow, 2, exp=5).result(60) == 32
        assert isinstance(pool.submit(int, "x").exception(60), ValueError)
    dask.on_workers("import sys; sys.modules['pyarrow'] = None")
    assert "does not have pyarrow" in refusal()
    dask.on_workers("import mazekit; mazekit.__version__ = '0.0.1'")
    assert "has mazekit 0.0.1" in refusal()
    dask.on_workers("import sys; sys.modules['mazekit'] = None")
    assert "does not have mazekit" in refusal()


def test_another_python_is_refused_before_any_work_is_sent(dask, tmp_path, monkeypatch):
    pretend = (
        "import distributed.versions as v; "
        "v.get_system_info = lambda real=v.get_system_info: real() | {'python': '3.99.1.final.0'}"
    )
    dask.workers(1)
    monkeypatch.setattr(cluster._Cluster, "submit", lambda *_: pytest.fail("work was sent"))
    dask.on_workers(pretend)
    with pytest.raises(mk.MazeError, match=r"the worker at \S+ runs Python 3.99, but this is Python 3"):
        dataset.write(tmp_path / "set", 10, scheduler=dask.address)
    with distributed.Client(dask.address) as client:
        client.run_on_scheduler(exec, pretend, {})
    with pytest.raises(mk.MazeError, match=r"the scheduler at \S+ runs Python 3.99"):
        dataset.write(tmp_path / "set", 10, scheduler=dask.address)


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler(tmp_path, monkeypatch, caplog, listening):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(mk.MazeError, match=f"cannot reach a Dask scheduler at tcp://{address};"):
            dataset.write(tmp_path / "set", 10, scheduler=address)
    assert not caplog.text and not (tmp_path / "set").exists()


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "pigeon://127.0.0.1"])
def test_what_is_no_address(tmp_path, address):
    with pytest.raises(mk.MazeError, match="is not a scheduler's address"):
        dataset.write(tmp_path / "set", 10, scheduler=address)
