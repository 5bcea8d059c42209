"""Standard streams that fail or are redirected, and signals, with the program as a real process."""

import io
import json
import os
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from mazekit.support import files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full, /dev/fd and signals")

PROGRAM = [sys.executable, "-m", "mazekit"]
UNBUFFERED = os.environ | {"PYTHONUNBUFFERED": "1"}


@pytest.mark.parametrize(
    "line", ["convert example:tower - --to json", "examples tower", "solve open.txt --json", "--help"]
)
def test_output_that_is_cut_short_is_an_error(line):
    import resource

    with open("out", "wb") as out:
        done = subprocess.run(
            [*PROGRAM, *line.split()],
            stdout=out,
            stderr=subprocess.PIPE,
            env=UNBUFFERED | {"PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        )
    assert done.returncode == 2
    assert done.stderr.endswith(b"File too large\n") and done.stderr.count(b"error") == 1


def test_a_full_standard_output_is_not_blamed_on_the_sheet():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*PROGRAM, "solve", "open.txt", "--csv", "a.csv"], stdout=full, stderr=-1)
    assert done.stderr == b"error: cannot write standard output: No space left on device\n"


@pytest.mark.parametrize(
    ("line", "status"), [("solve open.txt", 0), ("solve shut.txt", 1), ("solve ragged.txt", 2), ("", 2)]
)
def test_a_full_standard_error_changes_neither_status_nor_output(mazekit, line, status):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*PROGRAM, *line.split()], stdout=subprocess.PIPE, stderr=full)
    assert (done.returncode, done.stdout.decode()) == (status, mazekit(*line.split()).out)


@pytest.mark.parametrize("line", ["convert open.txt {} --to json", "generate 3x3 --seed 1 -o {} --to json"])
def test_dev_stdout_appends_just_the_maze(mazekit, line):
    Path("log").write_text("kept\n")
    with open("log", "ab") as log:
        subprocess.run([*PROGRAM, *line.format("/dev/stdout").split()], stdout=log, check=True)
    assert Path("log").read_text() == "kept\n" + mazekit(*line.format("-").split()).out


def test_any_name_for_a_descriptor_appends():
    Path("log").write_text("kept ")
    with open("log", "ab") as log:
        os.symlink(f"/proc/self/fd/{log.fileno()}", "link")
        files.write_bytes(f"/dev/fd/{log.fileno()}", b"one ")
        files.write_bytes("link", b"two")
    assert Path("log").read_text() == "kept one two"


@pytest.mark.parametrize("line", ["solve -", "check open.txt -", "convert - out.json"])
def test_standard_input_has_the_limit_of_a_file(mazekit, monkeypatch, line):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    done = mazekit(*line.split(), "--json", stdin=b"0" * 5_000_000)
    assert done.status == 2 and "larger than the limit" in done.reports[0]["error"]["message"]
    assert sys.stdin.buffer.tell() < 2_000_000


def test_one_ctrl_d_ends_a_pasted_maze():
    ours, theirs = os.openpty()
    with io.FileIO(ours, "w") as keyboard, io.FileIO(theirs) as terminal:
        keyboard.write(b"2 0\n1 3\n\x04")
        out = subprocess.check_output([*PROGRAM, "solve", "-", "--json"], stdin=terminal, timeout=30)
    assert json.loads(out)["moves"] == 2


@pytest.mark.parametrize(
    ("name", "prelude"), [("SIGTERM", "del os.O_TMPFILE"), ("SIGHUP", "del os.O_TMPFILE"), ("SIGKILL", "")]
)
def test_a_signal_leaves_no_temporary_file(name, prelude):
    if not prelude:
        try:
            os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            pytest.skip("this disk has no O_TMPFILE")
    os.mkfifo("slow")
    before, number = sorted(os.listdir()), getattr(signal, name)
    script = f"import os, signal, mazekit.cli\nsignal.signal(signal.SIGHUP, signal.SIG_DFL)\n{prelude}\n"
    command = [sys.executable, "-c", script + "mazekit.cli.main()", "solve", "slow", "--csv", "a.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as program, open("slow", "wb"):
        program.send_signal(number)  # it has begun the sheet, and waits for the maze
        assert (program.wait(30), program.stderr.read()) == (-number, b"")
    assert sorted(os.listdir()) == before


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_stops_the_page_quietly(name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [*PROGRAM, "gui", "--no-browser", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as program:
        try:
            page = HTTPConnection(urlsplit(program.stdout.readline().split()[3].decode()).netloc, timeout=30)
            page.request("GET", "/api/ping")
            page.getresponse().read()
            page.close()
        finally:
            program.send_signal(number)
        assert (program.communicate(timeout=30)[1], program.returncode) == (b"", -number)
