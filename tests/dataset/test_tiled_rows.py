"""Data sets of every tiling."""

import json

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import mazekit as mk
from mazekit import dataset
from mazekit.analysis.difficulty import score

KINDS = [
    ((4, 5), {"tiling": "hex", "braid": 0.5, "ends": "farthest"}),
    (3, {"tiling": "hex", "outline": "hexagon", "algorithm": "eller", "ends": "centre"}),
    (6, {"tiling": "triangle", "outline": "triangle", "algorithm": "wilson", "ends": "random"}),
    (4, {"tiling": "round", "algorithm": "growing-tree", "newest": 0.3}),
    ((5, 6), {"tiling": "weave", "crossings": 1, "braid": 0.3, "ends": "random"}),
    ((4, 5), {"algorithm": "sidewinder", "ends": "random"}),
]


def write(folder, count, size, **options):
    dataset.write(folder, count, size, **{"seed": 1, "workers": 1} | options)
    return pq.read_table(folder).to_pylist()


@pytest.mark.parametrize(("size", "options"), KINDS)
def test_a_row_is_the_maze_of_its_seed_with_a_shortest_route(tmp_path, size, options):
    rows = write(tmp_path, 8, size, min_moves=3, shard_size=5, **options)
    assert len({tuple(row["exits"]) for row in rows}) == 8
    for row in rows:
        maze = dataset.to_maze(row)
        assert maze == mk.generate(size, seed=row["seed"], **options)
        graph = nx.from_scipy_sparse_array(maze.to_graph())
        path = np.ravel_multi_index(np.transpose(row["path"]), maze.shape).tolist()
        assert nx.is_path(graph, path) and [row["path"][0], row["path"][-1]] == [row["start"], row["goal"]]
        assert 3 <= row["moves"] == len(path) - 1 == nx.shortest_path_length(graph, path[0], path[-1])
        assert row["difficulty"] == score(maze)
    (tmp_path / "part-00001.parquet").unlink()
    assert write(tmp_path, 8, size, min_moves=3, shard_size=5, **options) == rows


def test_every_reader_keeps_the_tiling(tmp_path):
    maze = dataset.to_maze(write(tmp_path, 1, (3, 4), tiling="triangle")[0])
    frame, listed = (
        pd.read_parquet(tmp_path),
        duckdb.sql(f"SELECT * FROM '{tmp_path}/*.parquet'").fetchall()[0],
    )
    for row in (frame, frame.iloc[0], next(frame.itertuples()), frame.to_records(index=False)[0], listed):
        assert dataset.to_maze(row) == maze and maze.tiling == "triangle"


def test_a_tiling_makes_version_2_and_is_not_resumed_as_another(tmp_path):
    for tiling, version, other in (("square", 1, "hex"), ("hex", 2, "square")):
        folder = tmp_path / tiling
        assert ("tiling" in write(folder, 2, (3, 3), tiling=tiling)[0]) == (version == 2)
        assert json.loads((folder / "_settings.json").read_text())["version"] == version
        with pytest.raises(mk.MazeError, match=f'\\(tiling "{tiling}", not "{other}"\\)'):
            write(folder, 2, (3, 3), tiling=other)


def test_all_the_mazes_of_a_tiling_and_no_more(tmp_path):
    count = round(
        nx.number_of_spanning_trees(
            nx.from_scipy_sparse_array(mk.Maze(shape=(2, 3), tiling="hex").to_graph())
        )
    )
    with pytest.raises(mk.MazeError, match=f"only {count} perfect 2x3 hex mazes"):
        write(tmp_path, count + 1, (2, 3), tiling="hex")
    assert len(write(tmp_path, count, (2, 3), tiling="hex", algorithm="wilson")) == count
