import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from mazekit.cli import run


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def reports(self):
        return [json.loads(line, parse_constant=pytest.fail) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Work in a folder that holds a solvable maze, an unsolvable one and a faulty one."""
    monkeypatch.chdir(tmp_path)
    for name in ("COLUMNS", "NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    Path("open.txt").write_text("2 0 0\n1 1 0\n3 0 0\n")
    Path("shut.txt").write_text("2 0 0\n1 1 1\n3 0 0\n")
    Path("ragged.txt").write_text("2 0 0\n1 1\n3 0 0\n")


@pytest.fixture
def mazekit(capsys, monkeypatch):
    """Run a command line in this process."""

    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Result(run(list(arguments)), *capsys.readouterr())

    return call
