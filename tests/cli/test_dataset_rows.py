"""The commands that open a data set's rows, turn them into text or pictures, and mark answers to them."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

import mazekit as mk
from mazekit import dataset
from mazekit.dataset import texts
from mazekit.formats.parquet import tables
from mazekit.jobs.inputs import Input

OPTIONS = {"max_shape": (6, 6), "ends": "random", "split": (60, 20, 20), "shard_size": 8, "seed": 1}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    dataset.write(folder := tmp_path_factory.mktemp("set"), 20, (4, 4), **OPTIONS)
    return folder


@pytest.fixture
def rows(made, folder):
    return pq.read_table(shutil.copytree(made, "set")).to_pylist()


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def in_test(rows):
    return [row for row in rows if row["split"] == "test"]


def test_a_row_opens_by_its_name(mazekit, rows):
    for row in rows:
        assert mk.read(f"set:{row['index']}") == dataset.to_maze(row)
    assert mk.read(Path("set/part-00001.parquet:9"), start=(0, 0)) == mk.read("set/:9").replace(start=(0, 0))
    assert mk.parse(Input("set:9").content()) == mk.read("set:9")  # as a cluster's worker gets it
    assert mazekit("solve", "set:17", "--json").reports[0]["path"] == rows[17]["path"]
    assert mazekit("info", "set:17", "--json").reports[0]["difficulty"] == rows[17]["difficulty"]
    assert mazekit("draw", "set:17", "-o", "row.svg").status == 0 and Path("row.svg").exists()
    assert "optimal" in mazekit("check", "set:17", "-", stdin=str(rows[17]["path"]).encode()).out


def test_a_row_is_read_afresh_once_its_file_changes(rows):
    before = mk.read("set:3")
    shutil.rmtree("set")
    dataset.write("set", 20, (4, 4), **OPTIONS | {"seed": 2})
    assert mk.read("set:3") != before


def test_a_released_data_set_opens():
    folder = Path(__file__).parent.parent / "released/44953a0/rows"
    assert mk.read(f"{folder}:39") == mk.generate((6, 7), seed=pq.read_table(folder)["seed"][39].as_py())


def test_many_rows_are_many_inputs(mazekit, rows):
    pd.read_parquet("set").iloc[::-2].to_parquet("odd.parquet", row_group_size=3)
    tested = [row["index"] for row in in_test(rows)]
    for name, indices in {
        "set": range(20),
        "set:6..9": range(6, 10),
        "set:test": tested,
        "odd.parquet": range(1, 20, 2),
        "odd.parquet:4..8": [5, 7],
        "odd.parquet:test": [index for index in tested if index % 2],
    }.items():
        found = [(each["file"], each["path"]) for each in mazekit("solve", name, "--json").reports]
        assert found == [(f"{name.partition(':')[0]}:{index}", rows[index]["path"]) for index in indices]


def test_rows_become_pictures_and_come_back(mazekit, rows):
    assert mazekit("draw", "set:test", "-o", "pictures", "--cell", "12").status == 0
    assert len(list(Path("pictures").iterdir())) == 4
    for row in in_test(rows):
        pixels = np.asarray(Image.open(f"pictures/set-{row['index']}.png").convert("RGB"))
        assert mk.parse(pixels) == dataset.to_maze(row)


@pytest.mark.parametrize(
    ("size", "options", "flags"),
    [
        ((4, 5), {"braid": 0.5}, []),
        ((4, 5), {}, ["--blocks"]),
        ((2, 3, 3), {}, []),
        ((5, 6), {"algorithm": "noise", "density": 0.1}, []),
        ((7, 7), {"outline": "circle"}, []),
        ((3, 4), {"tiling": "hex"}, []),
        ((5, 5), {"tiling": "weave"}, []),
    ],
)
def test_rows_become_text_that_reads_back_and_routes_that_are_optimal(mazekit, size, options, flags):
    dataset.write("set", 6, size, seed=1, ends="random", **options)
    records = mazekit("convert", "set", "-", *flags).reports
    for record, row in zip(records, pq.read_table("set").to_pylist(), strict=True):
        maze = dataset.to_maze(row)
        assert maze == mk.generate(size, seed=row["seed"], ends="random", solvable=True, **options)
        assert flags or record["path"] == row["path"]
        assert mk.parse(record["text"]) == (maze.to_blocks() if flags else maze)
    for field in ("directions", "path"):
        answers = lines({"index": record["index"], "answer": record[field]} for record in records)
        result = mazekit("check", "set", "-", *flags, stdin=answers.encode())
        assert (result.status, result.err) == (0, "6 answers: 6 optimal\n")


def test_text_is_the_same_from_workers_and_is_no_file_of_answers(mazekit, rows, monkeypatch):
    printed = mazekit("convert", "set:train", "-").out
    monkeypatch.setattr(texts, "_CHUNK_ROWS", 7)
    assert mazekit("convert", "set:train", "train.jsonl").out == "Saved 12 rows as text in train.jsonl\n"
    assert Path("train.jsonl").read_text() == printed
    assert 'train.jsonl, line 1: a record has no "answer"' in mazekit("check", "set", "train.jsonl").err


def test_a_path_as_pandas_gives_it_is_a_route(rows):
    paths = pd.read_parquet("set").set_index("index")["path"]
    assert {mark.verdict for mark in dataset.check("set", paths).values()} == {"optimal"}
    maze = mk.read("set:3")
    assert np.array_equal(mk.to_pixels(maze, paths[3]), mk.to_pixels(maze, rows[3]["path"]))


def test_each_answer_gets_its_verdict(mazekit, rows):
    first, second, third, skipped = in_test(rows)
    detour = [*second["path"][:2], *second["path"]]
    given = [
        (third, "I cannot say."),
        (second, detour),
        (first, first["path"]),
        (third, None),
        (rows[0], "R"),
    ]
    Path("a.jsonl").write_text(lines({"index": row["index"], "answer": answer} for row, answer in given))
    result = mazekit("check", "set:test", "a.jsonl", "--csv", "marks.csv")
    assert result.err.endswith("5 answers: 1 optimal, 1 valid, 2 invalid, 1 missing, 1 unmatched\n")
    marks = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert [(int(mark["index"]), mark["reason"] or mark["verdict"] or mark["status"]) for mark in marks] == [
        (0, "unmatched"),
        (first["index"], "optimal"),
        (second["index"], "valid"),
        *[(third["index"], "unreadable")] * 2,
        (skipped["index"], "missing"),
    ]
    assert "missing" not in mazekit("check", "set", "a.jsonl").out
    assert (
        "set:20: unmatched: there is no row" in mazekit("check", "set", "-", stdin=b"index,answer\n20,R").out
    )

    answers = {row["index"]: answer for row, answer in given[:3]}
    for form in (answers, pd.Series(answers)):
        assert [mark.verdict for mark in dataset.check("set", form).values()] == [
            "invalid",
            "valid",
            "optimal",
        ]
    assert not dataset.check("set", answers, revisits=False)[second["index"]]
    for folder, wrong in (
        ("set", ["R"]),
        ("set", {20: "R"}),
        ("set", pd.Series(["R"] * 2, [1, 1])),
        (".", {}),
    ):
        with pytest.raises(mk.MazeError):
            dataset.check(folder, wrong)


@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame.to_json(orient="records", lines=True).replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda frame: f"Results\n```json\n{frame.to_json(orient='records', indent=2)}\n```\n".encode(),
        lambda frame: frame.to_csv().encode("utf-8-sig"),
        lambda frame: ("Run 4\n" + frame.rename(columns=str.title).to_csv(sep=";") + ";;\n").encode(),
        lambda frame: frame.astype({"index": float}).to_csv(sep="\t", index=False).encode(),
    ],
)
def test_answers_as_they_are_saved(mazekit, rows, save):
    answers = ["\n".join(f"{down}, {across}" for down, across in row["path"]) for row in rows[:3]]
    result = mazekit(
        "check", "set:0..2", "-", stdin=save(pd.DataFrame({"index": range(3), "answer": answers}))
    )
    assert (result.status, result.err) == (0, "3 answers: 3 optimal\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("RRDD", "not a list of answers"),
        ("[]", "there are no answers"),
        ('{"index": 1, "answer": "R"}\n{"index": 2, "answer": R}', "line 2: the JSON is damaged"),
        ('{"index": 1, "answer": "R"}\n\n{"index": true, "answer": "R"}', "line 3: the index must"),
        ('{"index": 1, "answer": ' + "[" * 100_000, "nested too deeply"),
        ('index,answer\n1,"R\nR"\n2,R,D', "line 4: this row has more cells"),
        ('index,answer\n1,"RR\n2,R', "line 2: this row cannot be read"),
    ],
    ids=range(7),
)
def test_a_faulty_file_of_answers(mazekit, rows, content, message):
    result = mazekit("check", "set", "-", stdin=content.encode())
    assert (result.status, result.out) == (2, "") and message in result.err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve set:20", "the rows are 0 to 19"),
        ("solve set:15..20", "the rows are 0 to 19"),
        ("solve set:5..2", "runs backwards"),
        ("info set:tests", "one of train, validation, test"),
        ("solve set", "at most 15 rows; name a range, as in set:0..14"),
        ("solve set:9", "part-00001.parquet is missing"),
        ("solve set:19", "part-00002.parquet is damaged"),
        ("solve set:1 --wall #", "leave out --wall"),
        ("solve other.parquet:0", "lacks the column shape"),
        ("solve twice.parquet:0", "a different index in each row"),
        ("solve renamed.bin", "as in FILE.parquet:0"),
        ("convert set:0..3 out.txt", "end OUT in .jsonl"),
        ("convert set:0..14 out.jsonl", "is missing"),
        ("convert set:0..3 out.jsonl --goal 0,0", "--goal is for one maze"),
        ("convert twice.parquet:0 twice.parquet --to json", "would be overwritten"),
        ("check open.txt open.txt --blocks", "--blocks is for a data set"),
    ],
)
def test_what_cannot_be_opened(mazekit, rows, monkeypatch, command, message):
    monkeypatch.setattr(tables, "MAX_SELECTED_ROWS", 15)
    pq.write_table(pa.table({"index": [0]}), "other.parquet")
    pq.write_table(pa.Table.from_pylist(rows[:1] * 2), "twice.parquet")
    Path("set/part-00001.parquet").rename("renamed.bin")
    Path("set/part-00002.parquet").write_bytes(b"PAR1 cut short")
    result = mazekit(*command.split())
    assert result.status == 2 and message in result.err and not list(Path().glob("out.*"))
