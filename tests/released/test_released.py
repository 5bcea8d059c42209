"""Files written by an earlier release open whole. README.md says what each one is."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit import dataset

RELEASE = Path(__file__).parent / "44953a0"
THIN_MOVES = 28


def stored(name):
    return mk.read(RELEASE / name)


def unpickled(name):
    return pickle.loads((RELEASE / name).read_bytes())


@pytest.mark.parametrize("name", ["thin.json", "tolls.json", "marsh.json", "tower.json", "paths.json"])
def test_every_field_of_a_json_maze_is_read(name):
    fields, maze = json.loads((RELEASE / name).read_text()), stored(name)
    assert (fields.pop("format"), fields.pop("version")) == ("mazekit", 1)
    paths = [{"name": walk.name, "cells": np.asarray(walk.cells).tolist()} for walk in maze.paths]
    assert paths == fields.pop("paths", [])
    for field, value in fields.items():
        assert np.array_equal(getattr(maze, field), np.array(value, float)), field
    assert not maze.source.warnings


def test_a_seed_still_gives_the_stored_maze():
    assert mk.generate((7, 9), seed=8) == stored("thin.json")


def test_a_png_is_read_from_its_record():
    maze = stored("thin.png")
    assert maze == stored("thin.json")
    assert "that mazekit drew" in maze.source.notes[0]  # and not worked out from the pixels
    assert not maze.source.warnings


def test_a_pickled_maze_keeps_its_costs_and_source():
    maze = unpickled("maze.pickle")
    assert maze == stored("tolls.json")
    assert hash(maze) == hash(stored("tolls.json"))
    assert (maze.source.format, maze.source.file) == ("walls", "tolls.txt")
    assert mk.solve(maze).cost == 28


def test_a_pickled_maze_keeps_its_picture():
    maze, fresh = unpickled("picture.pickle"), stored("thin.png")
    assert maze == fresh
    with Image.open(RELEASE / "thin.png") as image:
        assert np.array_equal(maze.source.picture.pixels, image.convert("RGB"))
    path = mk.solve(maze).path
    assert np.array_equal(maze.source.picture.trace(path), fresh.source.picture.trace(path))


def test_a_pickled_solution_keeps_its_route_and_maze():
    found = unpickled("solution.pickle")
    assert (found.moves, found.cost, found.algorithm, found.optimal) == (THIN_MOVES, THIN_MOVES, "bfs", True)
    assert found.maze == stored("thin.json")
    assert mk.check(found.maze, found.path).verdict == "optimal"


def test_a_pickled_finder_still_searches():
    found = unpickled("finder.pickle").solve()
    assert found.moves == THIN_MOVES
    assert found.maze == stored("thin.json")


def rows_of(folder):
    return pytest.importorskip("pyarrow.parquet").read_table(folder).to_pylist()


def test_each_row_of_a_data_set_is_the_maze_of_its_seed():
    rows = rows_of(RELEASE / "rows")
    assert [row["index"] for row in rows] == list(range(40))
    for row in rows:
        maze = dataset.to_maze(row)
        assert maze == mk.generate((6, 7), seed=row["seed"])
        assert mk.check(maze, row["path"]).verdict == "optimal"
        assert mk.analyze(maze).difficulty == row["difficulty"]


def test_an_unfinished_data_set_is_resumed_with_the_same_rows(tmp_path):
    rows = rows_of(RELEASE / "rows")
    folder = shutil.copytree(RELEASE / "rows", tmp_path / "rows")
    (folder / "_SUCCESS").unlink()
    (folder / "part-00002.parquet").unlink()
    summary = dataset.write(folder, 40, (6, 7), split=(80, 10, 10), shard_size=15, workers=1)
    assert (summary.seed, summary.kept) == (5, 30)
    assert rows_of(folder) == rows
