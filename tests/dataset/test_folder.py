"""Stopping, resuming and refusing, through the command."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from mazekit import dataset
from mazekit.cli import run

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
SMALL = ["--count", "900", "--size", "4x4", "--shard-size", "200"]  # with many repeats to skip
LONG = ["--count", "30000", "--size", "5x5", "--shard-size", "500", "--seed", "3"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(capsys):
    def call(*arguments, out="set"):
        return run(["dataset", out, *arguments]), *capsys.readouterr()

    return call


def files(folder="set"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def shard(number):
    return Path(f"set/part-{number:05}.parquet")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert run(["dataset", str(folder), *LONG, "--jobs", "1"]) == 0
    return files(folder)


def test_summary_and_json(command):
    status, out, err = command(*SMALL, "--seed", "5", "--split", "80/10/10")
    assert (status, err) == (0, "")
    assert out.startswith(
        "set: 900 mazes in 5 shards, 4x4 backtracker, seed 5\n720 train, 90 validation, 90 test"
    )
    report = json.loads(command(*SMALL, "--split", "0.8,0.1,0.1", "--json")[1])
    assert report.items() >= {"output": "set", "status": "ok", "count": 900, "kept": 900, "seed": 5}.items()
    status, out, _ = command("--count", "5", "--size", "2x2", "--json", out="other")
    assert (status, json.loads(out)["status"]) == (2, "error")


@posix
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_resumes(command, unbroken, stop):
    arguments = [sys.executable, "-m", "mazekit", "dataset", "set", *LONG, "--jobs", "2"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as process:
        while not shard(2).exists() and process.poll() is None:
            time.sleep(0.002)
        process.send_signal(getattr(signal, stop))
        assert process.communicate(timeout=60)[1] == b""  # the pipe ends only when the workers have too
    assert process.returncode == (130 if stop == "SIGINT" else -9)
    kept = len(pq.read_table("set"))
    assert 1500 <= kept < 30000 and "_SUCCESS" not in files()
    Path("set/.mazekit-0123.part").write_text("half a shard")
    assert json.loads(command(*LONG, "--jobs", "1", "--json")[1])["kept"] == kept
    assert files() == unbroken


def flip(file, at):
    data = bytearray(file.read_bytes())
    data[at] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize(
    "harm",
    [
        lambda: shard(0).unlink(),
        lambda: [shard(number).unlink() for number in (1, 3, 4)],
        lambda: shard(4).write_bytes(b""),
        lambda: shard(2).write_bytes(shard(2).read_bytes()[:-9]),
        lambda: flip(shard(3), 3000),
        lambda: flip(shard(1), -30),
        lambda: shutil.copy(shard(1), shard(2)),
    ],
)
def test_damage_is_mended_with_the_stored_seed(command, harm):
    command(*SMALL)
    before = files()
    harm()
    damaged = [name for name, data in files().items() if data != before[name]]
    status, _, err = command(*SMALL)
    assert status == 0 and files() == before
    assert err.count("is damaged") == len(damaged) and all(name in err for name in damaged)


def edit_settings(old, new):
    file = Path("set/_settings.json")
    file.write_text(file.read_text().replace(old, new))


def borrow_a_shard():
    dataset.write("other", 900, (4, 4), shard_size=200, seed=2)
    shutil.copy("other/part-00001.parquet", shard(1))


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (None, ["--seed", "2"], "seed 1, not 2"),
        (None, ["--count", "901"], "count 900, not 901"),
        (None, ["--split", "90,5,5"], "other settings (split"),
        (lambda: edit_settings('"version": 1', '"version": 4'), [], "upgrade mazekit"),
        (lambda: edit_settings("{", ""), [], "is damaged"),
        (lambda: Path("set/_settings.json").unlink(), [], "is not empty"),
        (lambda: shutil.copy(shard(1), shard(5)), [], "part-00005.parquet is no part"),
        (lambda: Path("set/notes.txt").touch(), [], "notes.txt is no part"),
        (borrow_a_shard, [], "part-00001.parquet is no part"),
    ],
)
def test_a_refused_folder_is_untouched(command, change, options, message):
    command(*SMALL, "--seed", "1")
    if change:
        change()
    before = files()
    status, out, err = command(*SMALL, *options)
    assert (status, out) == (2, "") and message in err
    assert files() == before


def test_what_is_not_a_data_set_is_untouched(command):
    Path("set").mkdir()
    Path("set/essay.txt").write_text("mine")
    assert "is not empty" in command(*SMALL)[2]
    assert "is a file" in command(*SMALL, out="set/essay.txt")[2]
    assert "cannot write in" in command(*SMALL, out="set/essay.txt/below")[2]
    assert files() == {"essay.txt": b"mine"}


def test_a_second_run_at_once_is_refused(command):
    seen = []
    dataset.write("set", 900, (4, 4), shard_size=200, progress=lambda *_: seen.append(command(*SMALL)))
    assert seen and all(status == 2 and "another run is writing" in err for status, _, err in seen)
    assert len(pq.read_table("set")) == 900


@posix
def test_a_full_disk_keeps_the_finished_shards(command):
    command(*SMALL)
    before = files()
    shard(3).unlink()
    shard(4).unlink()
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)); import mazekit.cli as c"
    )
    arguments = [sys.executable, "-B", "-c", f"{limited}; c.main()", "dataset", "set", *SMALL]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == (
        f"error: cannot write {shard(3)}: File too large. "
        "The 600 rows written are kept, and the same command resumes\n"
    )
    assert before.keys() - files().keys() == {shard(3).name, shard(4).name, "_SUCCESS"}
    assert files().items() <= before.items()
    assert command(*SMALL)[0] == 0 and files() == before


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [("pyarrow.parquet", [], "dataset"), ("distributed", ["--scheduler", "unused"], "cluster")],
)
def test_a_missing_extra(command, monkeypatch, module, options, extra):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, err = command(*SMALL, *options)
    assert status == 2 and f"pip install '.[{extra}]'" in err
    assert not Path("set").exists()
