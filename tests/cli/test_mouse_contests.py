"""`mouse check` and `mouse generate`."""

import json
from pathlib import Path

import pytest

import mazekit as mk
from mazekit import mouse

BEND = "o---o---o\n|     G |\no   o---o\n| S |   |\no---o---o\n"


@pytest.fixture(autouse=True)
def bend(folder):
    Path("bend.txt").write_text(BEND)


@pytest.mark.parametrize(
    "saved",
    [
        b"f2,r90,f2",
        b"F2R90F2.",
        b"Commands: F2 R90\nF2",
        b"F 2; R 90\xc2\xb0; F 2",
        b"F2 -> R90 -> F2",
        "F2\r\nR90\r\nF2\r\n".encode("utf-16"),
        b"\xef\xbb\xbfcommand\r\nF2\r\nR90\r\nF2\r\n",
        b"F,2\nR,90\nF,2\n",
        b"# first try: F4\n1. F2\n2. R90 // not L90\n3. F2\n",
        b"```\nF2 R90 F2\n```\n",
        b'const char *path[3] = {"F2", "R90", "F2"};',
        b"path = ['F2', 'R90',\n  'F2']\n",
        b"wallFront\nmoveForward\nsetColor 0 1 G\nturnRight\nmoveForwardHalf 2\n",
        b"API.moveForward(1)\nAPI.turnRight90()\nAPI::moveForward();",
    ],
)
def test_commands_as_builders_save_them(mazekit, saved):
    Path("run.txt").write_bytes(saved)
    (report,) = mazekit("mouse", "check", "bend.txt", "--commands", "run.txt", "--json").reports
    assert (report["commands"], report["arrived"]) == ("F2 R90 F2", True)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_what_run_prints_is_optimal(mazekit, options):
    printed = mazekit("mouse", "run", "example:contest", *options).out.encode()
    result = mazekit("mouse", "check", "example:contest", "--commands", "-", stdin=printed)
    assert result.status == 0 and "optimal" in result.out


@pytest.mark.parametrize(
    ("commands", "status", "words"),
    [
        ("F1 R45 D1 R45 F1", 0, "reach the goal"),
        ("F2 R90 F1 F1", 0, "the fastest run takes"),
        ("F2 R90 F1", 1, "end between (0, 0) and (0, 1)"),
        ("F9 L90 F9", 1, "command 1, F9, hits the outer wall north of (0, 0), after 2 of its 9"),
        ("R90 F1", 1, "command 2, F1, hits the wall between (1, 0) and (1, 1)"),
        ("R45 D1", 1, "hits the post north-east of (1, 0)"),
        ("F1 R90 F1", 1, "hits the post south-east of (0, 0)"),
        ("F2 R90 F2 F1", 1, "command 4"),
        ("F2 R90 F2.5", 2, "command 3, 'F2.5', is unknown"),
        ("F2 R80", 2, "command 2"),
        ("F0", 2, "1 or more"),
        ("moveForward 0", 2, "unknown"),
        ("FWD1 SS90R FWD1", 2, "Harrison"),
        ("F1 R45 D1 --no-diagonal", 2, "diagonals are off"),
        ("--top-speed 3", 2, "for playing commands"),
        ("--commands absent.txt", 2, "no such file"),
    ],
)
def test_commands_are_played(mazekit, commands, status, words):
    result = mazekit("mouse", "check", "bend.txt", *commands.split())
    assert result.status == status and words in result.out + result.err


def test_a_bad_line_is_named(mazekit):
    Path("run.txt").write_text("F2\nR90\nforwards\n")
    assert "run.txt, line 3: command 3" in mazekit("mouse", "check", "bend.txt", "--commands", "run.txt").err
    Path("run.txt").write_text("F2 R90 F2\n")
    assert "put --commands before" in mazekit("mouse", "check", "bend.txt", "run.txt").err


def test_each_maze_gets_its_rules(mazekit):
    result = mazekit("mouse", "check", "bend.txt", "example:contest", "--json", "--csv", "rules.csv")
    assert result.status == 1
    assert [report["broken"] for report in result.reports] == [["size", "reachable", "wall_follower"], []]
    assert "size; reachable; wall_follower" in Path("rules.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("name", ["a.txt", "a.map", "a.maz", "a.num", "a.json"])
def test_every_file_holds_the_same_maze(mazekit, name):
    assert json.loads(mazekit("mouse", "generate", "--seed", "3", "-o", name, "--json").out)["seed"] == 3
    assert mk.read(name) == mouse.generate(seed=3)


def test_a_half_size_file_without_marks_is_legal(mazekit):
    assert "--centre" in mazekit("mouse", "generate", "32x32", "--seed", "1", "-o", "a.maz").err
    assert mazekit("mouse", "check", "a.maz").status == 0


@pytest.mark.parametrize(
    ("options", "words"), [("8x8", "classic"), ("-o a.npy", ".maz"), ("--seed -1", "seed")]
)
def test_generate_refuses(mazekit, options, words):
    result = mazekit("mouse", "generate", *options.split())
    assert result.status == 2 and words in result.err
