"""What a data set holds."""

import hashlib
import json
from collections import Counter
from itertools import pairwise

import duckdb
import networkx as nx
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from interpreted import evaluate

import mazekit as mk
from mazekit import dataset
from mazekit.dataset import choosing, settings
from mazekit.dataset.settings import perfect_mazes
from mazekit.generators.ground import ground_for
from mazekit.generators.table import PERFECT_ALGORITHMS

STEPS = {1: (0, -1, 0), 2: (0, 1, 0), 4: (0, 0, -1), 8: (0, 0, 1), 16: (1, 0, 0), 32: (-1, 0, 0)}


@pytest.fixture
def rows_of(tmp_path_factory):
    def make(count, shape, **options):
        folder = tmp_path_factory.mktemp("set")
        dataset.write(folder, count, shape, **{"seed": 1, "workers": 1} | options)
        return pq.read_table(folder).to_pylist()

    return make


def graph_of(row):
    exits = np.reshape(row["exits"], row["shape"])
    return nx.DiGraph(
        (cell, tuple(np.add(cell, step[-exits.ndim :]).tolist()))
        for cell in np.ndindex(exits.shape)
        for bit, step in STEPS.items()
        if exits[cell] & bit
    )


@pytest.mark.parametrize("algorithm", PERFECT_ALGORITHMS)
@pytest.mark.parametrize("shape", [(5, 7), (3, 2, 4)])
@pytest.mark.parametrize("options", [{}, {"ends": "farthest"}, {"braid": 0.7, "ends": "farthest"}])
def test_a_row_is_its_seeds_maze_solved(rows_of, algorithm, shape, options):
    rows = rows_of(8, shape, algorithm=algorithm, shard_size=3, **options)
    assert [row["index"] for row in rows] == list(range(8))
    for row in rows:
        maze = mk.generate(shape, algorithm=algorithm, seed=row["seed"], **options)
        assert dataset.to_maze(row) == maze
        assert row["difficulty"] == mk.analyze(maze).difficulty
        graph, path = graph_of(row), list(map(tuple, row["path"]))
        assert [row["path"][0], row["path"][-1]] == [row["start"], row["goal"]]
        assert all(graph.has_edge(*move) for move in pairwise(path))
        assert row["moves"] == len(path) - 1 == nx.shortest_path_length(graph, path[0], path[-1])


def test_the_rows_of_a_seed_never_change(rows_of):
    rows = rows_of(200, (4, 4), braid=0.5, split=(70, 20, 10), seed=2**64 - 1)
    assert hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16] == "d3e5d1eabf8c3218"


def test_interpreted_kernels_give_the_same_rows(rows_of, tmp_path):
    call = (
        "__import__('mazekit.dataset').dataset.write(value, 40, (2, 2, 2), seed=2**64 - 1, braid=0.3).count"
    )
    assert evaluate(call, [str(tmp_path)]) == [40]
    assert pq.read_table(tmp_path).to_pylist() == rows_of(40, (2, 2, 2), seed=2**64 - 1, braid=0.3)


def test_workers_shards_and_count_change_no_row(rows_of):
    options = {"algorithm": "prim", "min_moves": 8, "split": (80, 10, 10)}  # many repeats, many misses
    rows = rows_of(1500, (4, 4), **options)
    assert len({bytes(row["exits"]) for row in rows}) == 1500
    assert rows_of(1500, (4, 4), workers=2, shard_size=170, **options) == rows
    assert rows_of(300, (4, 4), **options) == rows[:300]
    assert rows_of(300, (4, 4), seed=2, **options) != rows[:300]


def test_a_shard_of_several_batches(rows_of, monkeypatch):
    rows = rows_of(50, (4, 4), split=(50, 30, 20))
    monkeypatch.setattr(settings, "_BATCH_ROWS", 7)
    assert rows_of(50, (4, 4), split=(50, 30, 20), shard_size=30) == rows


def test_a_range_includes_both_its_ends(rows_of):
    assert {row["moves"] for row in rows_of(200, (6, 6), min_moves=14, max_moves=18)} == {14, 16, 18}


@pytest.mark.parametrize("split", [(80, 10, 10), (0.333, 0.333, 0.333), (0, 0, 1), (99.5, 0, 0.5)])
def test_every_stretch_of_rows_meets_the_shares(tmp_path, split):
    summary = dataset.write(tmp_path, 1001, seed=1, split=split, shard_size=300)
    labels = pq.read_table(tmp_path)["split"].to_pylist()
    assert Counter(labels) == Counter(summary.splits)
    for name, share in zip(("train", "validation", "test"), split, strict=True):
        so_far = np.cumsum(np.array(labels) == name)
        assert np.abs(so_far - np.arange(1, 1002) * share / sum(split)).max() <= 1


@pytest.mark.parametrize("shape", [(2, 2), (3, 4), (5, 5), (2, 2, 3), (1, 2, 9), (1, 7)])
def test_the_count_of_perfect_mazes(shape):
    assert perfect_mazes(ground_for(shape, None)) == round(nx.number_of_spanning_trees(nx.grid_graph(shape)))


@pytest.mark.parametrize(("shape", "exist"), [((1, 1), 1), ((1, 200), 1), ((2, 2), 4), ((3, 3), 192)])
def test_all_that_exist_and_no_more(rows_of, shape, exist):
    assert len({bytes(row["exits"]) for row in rows_of(exist, shape, algorithm="wilson")}) == exist
    with pytest.raises(mk.MazeError, match=f"only {exist} perfect"):
        rows_of(exist + 1, shape, algorithm="wilson")


@pytest.mark.parametrize(
    ("count", "shape", "options", "cure"),
    [
        (192, (3, 3), {}, "use wilson"),
        (192, (3, 3), {"algorithm": "division"}, "ask for fewer"),
        (2, (2, 2), {"braid": 1}, "found only 1 of 2"),
        (1, (10, 10), {"algorithm": "prim", "min_moves": 98}, "widen the range"),
    ],
)
def test_a_fruitless_search_ends(tmp_path, monkeypatch, count, shape, options, cure):
    monkeypatch.setattr(choosing, "_PATIENCE", 5000)
    with pytest.raises(mk.MazeError, match=cure):
        dataset.write(tmp_path / "set", count, shape, seed=1, workers=1, **options)
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "the count must"),
        ({"count": 2.5}, "the count must"),
        ({"shape": (0, 3)}, "no cells"),
        ({"shape": None}, "the shape must"),
        ({"algorithm": "tower"}, "one of backtracker"),
        ({"seed": -1}, "seed must"),
        ({"braid": float("nan")}, "braid must"),
        ({"ends": "middle"}, "ends must"),
        ({"max_moves": 17}, "from 18 to 98"),
        ({"min_moves": 99}, "from 18 to 98"),
        ({"min_moves": 21, "max_moves": 21}, "an even number"),
        ({"min_moves": 30, "max_moves": 20}, "above the most"),
        ({"split": (80, 10, 5)}, "add up to"),
        ({"split": (110, -10, 0)}, "add up to"),
        ({"split": (80, 20)}, "three shares"),
        ({"shard_size": 0}, "shard size must"),
        ({"workers": 0}, "workers must"),
    ],
)
def test_bad_settings(tmp_path, options, message):
    with pytest.raises(mk.MazeError, match=message):
        dataset.write(tmp_path / "set", **{"count": 5} | options)
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize("shape", [(4, 5), (2, 3, 4)])
def test_each_reader_sees_one_table(tmp_path, shape):
    dataset.write(tmp_path, 25, shape, seed=1, shard_size=2)
    table, frame = pq.read_table(tmp_path), pd.read_parquet(tmp_path)
    query = duckdb.sql(f"SELECT * FROM '{tmp_path}/*.parquet'")
    tuples = query.fetchall()
    assert tuples == [tuple(row.values()) for row in table.to_pylist()]
    assert frame["index"].tolist() == list(range(25))
    assert json.loads(table.schema.metadata[b"mazekit"]) == json.loads(
        (tmp_path / "_settings.json").read_text()
    )
    forms = [
        table.to_pylist()[7],
        table.slice(7, 1),
        table.to_batches()[3].slice(1),
        table.to_struct_array()[7],
        frame.iloc[7],
        frame.iloc[[7]],
        list(frame.itertuples())[7],
        pd.read_parquet(tmp_path, dtype_backend="pyarrow").iloc[7],
        tuples[7],
        query.df().iloc[7],
    ]
    assert [dataset.to_maze(row) for row in forms] == [mk.generate(shape, seed=tuples[7][1])] * len(forms)
    for wrong in (table, frame, tuples[7][2:6], None, "row", {"shape": [2, 2]}, forms[0] | {"exits": [1]}):
        with pytest.raises(mk.MazeError, match="row"):
            dataset.to_maze(wrong)
