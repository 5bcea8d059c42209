"""What differs on Windows, imitated on any system."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from mazekit.cli import console, run
from mazekit.support import children


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(console, "WINDOWS", True)


def test_wildcards_expand_in_file_names_only(mazekit, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for name in ("star[1].txt", "star[2].txt"):
        Path(name).write_text("*****\n*S.E*\n*****\n")
    done = mazekit("solve", "star[?].txt", "--wall", "*", "--json", "--csv", "~/a.csv")
    assert [(it["file"], it["moves"]) for it in done.reports] == [("star[1].txt", 2), ("star[2].txt", 2)]
    assert mazekit("convert", "op*.txt", "~/b.json").status == 0
    assert Path("a.csv").exists() and Path("b.json").exists()
    assert "matches 2 files" in mazekit("convert", "star*", "c.json").err
    assert "none*: no such file" in mazekit("solve", "none*").err


def test_click_expands_nothing(monkeypatch):
    monkeypatch.setattr(click.Command, "main", lambda *_, windows_expand_args=True, **__: windows_expand_args)
    assert run() == 0


@pytest.mark.parametrize("line", ["solve open.txt", "solve open.txt --csv a.csv", "--help"])
def test_einval_is_a_closed_pipe(mazekit, monkeypatch, line):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", refuse)
        assert mazekit(*line.split()) == (141, "", "")


def test_colour_codes_go_only_where_they_are_understood(capsys, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    row = "[red]  " * 40
    console.out(f"\n\x1b[31m{row}\x1b[0m\n\nend")
    assert capsys.readouterr().out == f"\n{row}\n\nend\n"


def test_workers_get_a_process_group_of_their_own(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    assert children.options()["creationflags"] == 512


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_drive_that_numbers_no_files(mazekit, monkeypatch):
    def unnumbered(*arguments, real=os.stat, **options):
        facts = real(*arguments, **options)
        return os.stat_result((facts[0], 0, *facts[2:]))

    os.makedirs("class/a/b")
    Path("open.txt").rename("class/a/b/open.txt")
    os.symlink("..", "class/a/up")
    monkeypatch.setattr(os, "stat", unnumbered)
    assert [it["file"] for it in mazekit("solve", "class", "--json").reports] == ["class/a/b/open.txt"]
    assert mazekit("convert", "shut.txt", "ragged.txt", "--to", "json").status == 0
    assert "is an input" in mazekit("convert", "shut.txt", "./shut.txt", "--to", "json").err
