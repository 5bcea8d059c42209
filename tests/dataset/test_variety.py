"""Data sets with random ends, several sizes, obstacle maps and splits that share no route."""

import hashlib
import json
from collections import Counter

import duckdb
import networkx as nx
import numpy as np
import pyarrow.parquet as pq
import pytest
from interpreted import evaluate

import mazekit as mk
from mazekit import dataset
from mazekit.analysis.difficulty import score
from mazekit.dataset import choosing, overlap

SPLIT = {"split": (60, 20, 20)}
EVERYTHING = {"max_shape": (5, 6), "algorithm": "noise", "ends": "random", "split_by": "route", **SPLIT}


def write(folder, count, size, **options):
    summary = dataset.write(folder, count, size, **{"seed": 1, "workers": 1} | options)
    return summary, pq.read_table(folder).to_pylist()


def routes(rows, split):
    return [str(row["path"]) for row in rows if row["split"] == split]


@pytest.mark.parametrize("ends", ["corners", "farthest", "centre", "random"])
@pytest.mark.parametrize(
    ("size", "options"),
    [((6, 7), {}), ((2, 4, 3), {"density": 0.6}), (3, {"tiling": "hex", "outline": "hexagon"})],
)
def test_an_obstacle_map_is_its_seeds_maze_solved(tmp_path, size, options, ends):
    options = options | {"algorithm": "noise", "ends": ends}
    rows = write(tmp_path, 6, size, **options)[1]
    listed = duckdb.sql(f"SELECT * FROM '{tmp_path}/*.parquet'").fetchall()
    for row, in_order in zip(rows, listed, strict=True):
        maze = mk.generate(size, seed=row["seed"], solvable=True, **options)
        assert dataset.to_maze(row) == dataset.to_maze(in_order) == maze
        graph = nx.from_scipy_sparse_array(maze.to_graph())
        path = np.ravel_multi_index(np.transpose(row["path"]), maze.shape).tolist()
        assert nx.is_path(graph, path) and [row["path"][0], row["path"][-1]] == [row["start"], row["goal"]]
        assert row["moves"] == len(path) - 1 == nx.shortest_path_length(graph, path[0], path[-1])
        assert row["difficulty"] == score(maze)


@pytest.mark.parametrize(
    ("first", "last", "options", "sizes"),
    [
        ((4, 4), (6, 6), {}, [(4, 4), (5, 5), (6, 6)]),
        ((4, 4), (5, 7), {"ends": "random"}, [(4, 4), (4, 5), (5, 6), (5, 7)]),
        ((2, 3, 3), (2, 4, 4), {"algorithm": "wilson"}, [(2, 3, 3), (2, 4, 4)]),
        (3, 4, {"tiling": "round"}, [3, 4]),
        (3, 4, {"tiling": "hex", "outline": "hexagon"}, [3, 4]),
        ((5, 5), (6, 6), {"tiling": "weave"}, [(5, 5), (6, 6)]),
    ],
)
def test_a_range_has_each_size(tmp_path, first, last, options, sizes):
    by_shape = {mk.generate(size, **options).shape: size for size in sizes}
    rows = write(tmp_path, 24, first, max_shape=last, **options)[1]
    assert [row["index"] for row in rows] == list(range(24))
    assert {tuple(row["shape"]) for row in rows} == set(by_shape)
    for row in rows:
        assert dataset.to_maze(row) == mk.generate(by_shape[tuple(row["shape"])], seed=row["seed"], **options)


def test_every_split_has_the_sizes_in_like_shares(tmp_path):
    rows = write(tmp_path, 1000, (6, 6), max_shape=(7, 7), split=(50, 0, 50))[1]
    counts = Counter((row["split"], row["shape"][0]) for row in rows)
    assert len(counts) == 4 and all(200 < count < 300 for count in counts.values())


def test_the_overlap_is_the_share_of_routes_that_train_has(tmp_path):
    summary, rows = write(tmp_path, 600, (5, 5), shard_size=250, **SPLIT)
    trained = set(routes(rows, "train"))
    for name in ("validation", "test"):
        assert 0.2 < summary.overlap[name] == np.mean([route in trained for route in routes(rows, name)])
    assert write(tmp_path, 600, (5, 5), shard_size=250, **SPLIT)[0].overlap == summary.overlap
    assert write(tmp_path / "_train", 5, (5, 5))[0].overlap == {}


def test_a_sample_of_the_routes_estimates_the_overlap(tmp_path, monkeypatch):
    exact = dataset.write(tmp_path, 4000, (6, 6), seed=1, **SPLIT).overlap
    monkeypatch.setattr(overlap, "_MOST_KEPT", 2000)
    sampled = dataset.write(tmp_path, 4000, (6, 6), seed=1, **SPLIT).overlap
    assert sampled != exact and sampled == pytest.approx(exact, abs=0.1)


@pytest.mark.parametrize("options", [{"split_by": "route", **SPLIT}, EVERYTHING | {"min_moves": 2}])
def test_splits_by_route_share_none_however_they_are_written(tmp_path, options):
    summary, rows = write(tmp_path / "one", 400, (4, 4), **options)
    assert summary.overlap == {"validation": 0, "test": 0}
    assert Counter(row["split"] for row in rows) == {"train": 240, "validation": 80, "test": 80}
    each = [set(routes(rows, name)) for name in summary.splits]
    assert sum(map(len, each)) == len(set.union(*each)) < 400
    assert len({str(row["exits"]) for row in rows}) == 400
    assert write(tmp_path / "few", 90, (4, 4), **options)[1] == rows[:90]
    for lost in ([], [5], [1, 3], [0]):
        for shard in lost:
            (tmp_path / f"many/part-0000{shard}.parquet").unlink()
        assert write(tmp_path / "many", 400, (4, 4), shard_size=70, **options)[1] == rows


def test_the_rows_of_a_seed_never_change_with_either_kind_of_kernel(tmp_path):
    rows = write(tmp_path / "compiled", 30, (4, 4), **EVERYTHING)[1]
    assert hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16] == "d33179d4d381ab63"
    call = f"__import__('mazekit.dataset').dataset.write(value, 30, (4, 4), seed=1, **{EVERYTHING}).count"
    assert evaluate(call, [str(tmp_path / "interpreted")]) == [30]
    assert pq.read_table(tmp_path / "interpreted").to_pylist() == rows


@pytest.mark.parametrize(
    "options", [{"max_shape": (5, 5)}, {"algorithm": "noise"}, {"split_by": "route", **SPLIT}]
)
def test_a_new_setting_makes_version_3_and_is_needed_to_resume(tmp_path, options):
    write(tmp_path, 5, (4, 4), **options)
    assert json.loads((tmp_path / "_settings.json").read_text())["version"] == 3
    with pytest.raises(mk.MazeError, match="other settings"):
        write(tmp_path, 5, (4, 4))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_shape": (9, 12)}, "smaller first"),
        ({"max_shape": (2, 12, 12)}, "different kinds"),
        ({"max_shape": (10, 2000)}, "narrow the range"),
        ({"shape": (2, 2), "max_shape": (3, 3), "count": 197}, "only 196 perfect 2x2 to 3x3"),
        ({"density": 0.2}, "takes no density"),
        ({"algorithm": "noise", "density": 2}, "density must"),
        ({"algorithm": "noise", "density": 0}, "only 1 of 5 .* density"),
        ({"split_by": "route"}, "give its shares"),
        ({"split_by": "walls"}, "split_by must"),
        ({"shape": (2, 2), "count": 4, "split": (34, 33, 33), "split_by": "route"}, "random ends"),
    ],
)
def test_bad_settings(tmp_path, monkeypatch, options, message):
    monkeypatch.setattr(choosing, "_PATIENCE", 2000)
    with pytest.raises(mk.MazeError, match=message):
        dataset.write(tmp_path / "set", **{"count": 5, "workers": 1} | options)
    assert not (tmp_path / "set").exists()


def test_another_range_of_sizes_is_named_by_its_ends(tmp_path):
    write(tmp_path, 2, (3, 3), max_shape=(12, 12))
    with pytest.raises(mk.MazeError, match=r"sizes \[3, 3\] to \[12, 12\], not \[4, 4\] to \[12, 12\]"):
        write(tmp_path, 2, (4, 4), max_shape=(12, 12))
