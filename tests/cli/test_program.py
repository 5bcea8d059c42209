"""The program as a whole, mostly as a real process."""

import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from mazekit.cli import COMMANDS

PROGRAM = [sys.executable, "-m", "mazekit"]


# `gui` never returns; tests/gui starts it.
@pytest.mark.parametrize("command", ["", *(name for name in COMMANDS if name != "gui")])
def test_help_has_an_example_that_works(mazekit, command):
    Path("maze.txt").write_text("S.#\n#.E\n")
    Path("answer.txt").write_text("RDR\n")
    Path("arena.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    Path("arena.map.scen").write_text("version 1\n0\tarena.map\t2\t1\t0\t0\t1\t0\t1\n")
    example = mazekit(*command.split(), "--help").out.split("Examples:\n")[1].splitlines()[0]
    assert mazekit(*shlex.split(example)[1:]).status == 0


@pytest.mark.parametrize(("word", "guess"), [("slove", "solve"), ("open.txt", "solve open.txt")])
def test_an_unknown_command_gets_a_guess(mazekit, word, guess):
    done = mazekit(word)
    assert done.status == 2
    assert f"`mazekit {guess}`" in done.err


def test_solving_loads_nothing_heavy():
    script = "import sys, mazekit.cli; mazekit.cli.run(['solve', 'open.txt']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split())
    assert "mazekit.cli.solve" in loaded
    heavy = {"rich", "PIL", "scipy", "pysat", "starlette", "importlib.metadata", "mazekit.cli.convert"}
    assert not loaded & heavy


def test_an_ascii_output_gets_an_ascii_drawing():
    Path("open.txt").rename("é.txt")
    out = subprocess.check_output(
        [*PROGRAM, "solve", "é.txt"], env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert out.isascii() and b"|S * * |\n|####* |\n|E * * |" in out


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "solve", "open.txt"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("settings", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(settings, coloured):
    ours, theirs = pytest.importorskip("pty").openpty()
    with subprocess.Popen([*PROGRAM, "solve", "open.txt"], stdout=theirs, env=os.environ | settings):
        os.close(theirs)
        out = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(ours, 4096):
                out += chunk
    os.close(ours)
    assert b"Solved" in out and (b"\x1b[" in out) == coloured


@pytest.mark.parametrize(
    ("text", "advised"), [("1 0\n0 3\n", True), ("2 0 0\n1 1\n3 0 0\n", False)], ids=["no start", "ragged"]
)
def test_classic_says_which_command_has_an_advised_option(mazekit, text, advised):
    done = mazekit("classic", "lee", "-", stdin=text.encode())
    assert done.status == 1
    assert done.err.endswith(" to `mazekit solve`\n") == advised
