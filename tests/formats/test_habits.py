"""Every text format, saved and typed in every usual way, reads as the clean file does."""

import csv
import io
import re
from itertools import product

import pytest
from samples import SAMPLES
from strategies import sketch

import mazekit as mk
from mazekit import lazors
from mazekit.formats.scenarios import parse_scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\n..T.\n.W.@\n"
FLAT = sketch("S../##E")
MAZES = SAMPLES | {
    "ascii dots": "S..#\n#.##\n#..E\n",
    "ascii pacman": "%%%%%\n%P  %\n%%% %\n%.  %\n%%%%%\n",
    "ascii posts": "+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+\n",
    "ascii doors": "+--+--+\n      |\n+--+  +\n|      \n+--+--+\n",
    "ascii box": "┌───┬─┐\n│S  │ │\n├─┐ │ │\n│ │  E│\n└─┴───┘\n",
    "ascii double box": "╔═══╦═╗\n║S  ║ ║\n╠═╗ ║ ║\n║ ║  E║\n╚═╩═══╝\n",
    "ascii underscores": "_  ____\n|_  | |\n| |_  |\n|____ |\n",
    "micromouse": "o---o---o\n|     G |\no   o---o\n| S     |\no---o---o\n",
    "micromouse numbers": "0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 1 1 1 0\n1 1 1 1 1 0\n",
    "movingai": MAP,
    "movingai voxels": "voxel 4 3 12\n3 0 11\n0 2 1\n",
}
OTHERS = {
    "bff": ("GRID START\no o x\no B o\nGRID STOP\nA 1\nL 1 0 -1 1\nP 0 3\n", lazors.parse),
    "scenarios": (
        "version 1\n0 a.map 4 2 0 0 1 0 1.00\n0 a.map 4 2 0 1 1 0 1.41\n",
        lambda data: [query[1:] for query in parse_scenarios(data, mk.parse(MAP))],
    ),
    "answer cells": ("x y\n0 0\n1 0\n2 0\n2 1\n", lambda data: mk.check(FLAT, data).verdict),
    "answer moves": ("R R\nD\n", lambda data: mk.check(FLAT, data).verdict),
    "answer json": (
        '{"path": [[0, 0], [0, 1],\n[0, 2], [1, 2]]}\n',
        lambda data: mk.check(FLAT, data).verdict,
    ),
}
TEXTS = MAZES | {name: text for name, (text, _) in OTHERS.items()}
CODE = {"json", "answer json", "matrix braces"}
NO_TABLES = CODE | {"walls 2010", "walls 2019"}

HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 2).replace("\n", "\r\n", 1),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "cp1252 title": lambda text: "ÉTÉ: Übung für Anfänger\n".encode("cp1252") + text.encode(),
    "title in another encoding": lambda text: "迷路 maze\n".encode("shift-jis") + text.encode(),
    "cp437": lambda text: f"Labyrinthe d'été\r\n{text}\x1a".encode("cp437"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "word processor": lambda text: text.replace("...", "…"),
    "terminal colours": lambda text: re.sub(r"\S+", "\x1b[1;32m\\g<0>\x1b[0m", text),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "stripped": lambda text: re.sub(r" +\n", "\n", text),
    "indented": lambda text: re.sub(r"(?m)^", "   ", text),
    "indented by a tab": lambda text: re.sub(r"(?m)^", "\t", text),
    "blank lines": lambda text: f"\n\n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "stray blank line": lambda text: text.replace("\n", "\n\n", 1) if "S.#" not in text else text,
    "no last newline": str.rstrip,
    "title": lambda text: f"Maze 3 (hard)\n{text}",
    "underlined title": lambda text: f"Homework, week 2; due Friday\n============================\n\n{text}",
    "comment title": lambda text: f"# My maze #2\n\n{text}",
    "remark": lambda text: f'{text}\nGood luck, and say "hello" for me!\n',
    "fence": lambda text: f"```\n{text}```\n",
    "fence of tildes": lambda text: f"~~~text\n{text}~~~\n",
    "chat": lambda text: f"Here is your maze:\n\n```text\n{text}```\n\nTell me if you want another.\n",
    "markdown": lambda text: f"## 2\n\n***\n```\n{text}```\n",
    "lower case": str.lower,
    "upper case": str.upper,
}
MEANINGFUL = {("json", "upper case"), ("answer json", "upper case"), ("ascii pacman", "lower case")}


def sheet(name, separator, *, pad=True, above=(), left=0, right=0, **dialect):
    text = TEXTS[name]
    drawn = name.split()[0] in ("ascii", "levels", "micromouse") or name == "movingai"
    rows = [
        [cell.strip() for cell in line] if drawn and not re.search(r"\d|type|map", line) else line.split()
        for line in text.splitlines()
    ]
    width = max(map(len, rows)) + left + right
    file = io.StringIO()
    for row in [*above, *([""] * left + row for row in rows)]:
        csv.writer(file, delimiter=separator, **dialect).writerow(row + [""] * (width - len(row)) * pad)
    return file.getvalue()


SHEETS = {
    "commas": lambda name: sheet(name, ","),
    "semicolons": lambda name: sheet(name, ";"),
    "tabs": lambda name: sheet(name, "\t"),
    "unpadded": lambda name: sheet(name, ",", pad=False),
    "comma and space": lambda name: sheet(name, ",").replace(",", ", "),
    "quoted": lambda name: sheet(name, ",", quoting=csv.QUOTE_ALL),
    "declared": lambda name: ("sep=;\r\n" + sheet(name, ";")).encode("utf-8-sig"),
    "decimal commas": lambda name: re.sub(r"(\d)\.(\d)", r"\1,\2", sheet(name, ";")),
    "trailing separators": lambda name: sheet(name, ",", right=2),
    "empty rows": lambda name: sheet(name, ";", above=[[], []]) + ";;;\r\n" * 3,
    "title": lambda name: sheet(name, ",", above=[["My maze, the first"], []]),
    "margin": lambda name: sheet(name, ",", above=[["My maze"]], left=2),
    "one column": lambda name: "".join(f'"{line}"\n' for line in TEXTS[name].splitlines()),
}


def read(name, data):
    if name in OTHERS:
        return OTHERS[name][1](data)
    maze = mk.parse(data)
    assert maze.source.format == name.split()[0]
    return maze.replace(paths=[(walk.name.lower(), walk.cells) for walk in maze.paths])


@pytest.mark.parametrize(
    ("name", "habit"), [pair for pair in product(TEXTS, HABITS) if pair not in MEANINGFUL]
)
def test_habits_of_editors_change_nothing(name, habit):
    assert read(name, HABITS[habit](TEXTS[name])) == read(name, TEXTS[name])


@pytest.mark.parametrize("form", SHEETS)
@pytest.mark.parametrize("name", [name for name in TEXTS if name not in NO_TABLES])
def test_a_spreadsheet_changes_nothing(name, form):
    assert read(name, SHEETS[form](name)) == read(name, TEXTS[name])


@pytest.mark.parametrize(
    ("data", "options", "wanted", "remark"),
    [
        ("2,,1\n1,,3", {}, "S.#/#.E", "empty cells were read as 0"),
        (",2,1\n,1,\n3,,", {}, ".S#/.#./E..", "empty cells were read as 0"),
        (",0,1,2\n0,2,0,1\n1,1,0,3", {}, "S.#/#.E", "row numbers"),
        ('"","V1","V2","V3"\n"1",2,0,1\n"2",1,0,3', {}, "S.#/#.E", "row numbers"),
        (",0,1,2\n0,S,,#\n1,#,,E", {}, "S.#/#.E", "row numbers"),
        ("0,1,2,3,4\n2,0,1,0,3", {}, "S.#.E", "column numbers"),
        ("0,1,2,3\n0,0,0,1", {}, ".#SE/...#", "walls are 1"),
        ("2,0;0,0;1,0\n1,0;0,0;3,0", {}, "S.#/#.E", "walls are 1"),
        ("#####\n#S,,#\n#,#E#", {"wall": "#"}, "#####/#S..#/#.#E#", "',' taken as floor"),
        ("S,#\n,,#\n#,E", {"wall": "#"}, "S.#/..#/#.E", "',' taken as floor"),
        (";;;;;\n;S E;\n;;;;;", {"wall": ";"}, "#####/#S.E#/#####", "walls are ';'"),
        ("~~~\nS E\n~ ~\n~~~", {"wall": "~"}, "###/S.E/#.#/###", "walls are '~'"),
        ("S,#,E\n,,\n#,#,#", {}, "S#E/###", "empty rows are blank lines"),
        ("S·#\n#·E".encode("cp1252"), {}, "S.#/#.E", "walls are '#'"),
        ("S·█\n█·E".encode("cp437"), {}, "S.#/#.E", "walls are '█'"),
    ],
)
def test_what_looks_alike_is_told_apart(data, options, wanted, remark):
    maze = mk.parse(data, **options)
    assert maze == sketch(wanted)
    assert remark in " ".join(maze.source.notes + maze.source.warnings)


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ("sep=;\nTitle;;\n;;\n2;0;1\n1;7;3", 5, "unknown symbol '7'"),
        ("2,,0,1\n1,0,,3", 1, "cell 2 of the row is empty"),
        ("2,0,0,1\n1,0,,3\n1,1,1,1", 2, "cell 3 of the row is empty"),
        ("+,--,+\n|,S,|\n+,--,+", 1, "a cell holds '--'"),
        ("#,#,#\n#,S,#\n#,##,#\n#,,#\n#,E,#", 3, "a cell holds '##'"),
        ('Look:\n```json\n{"format": "mazekit",\n"version": 1,,}\n```', 4, "damaged"),
        ("```\r\nGRID START\r\no,o\r\nGRID STOP\r\n```", None, "Lazors board"),
    ],
)
def test_errors_keep_the_files_own_lines(data, line, cause):
    with pytest.raises(mk.FormatError, match=cause) as caught:
        mk.parse(data)
    assert caught.value.line == line
