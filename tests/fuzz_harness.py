"""Put any bytes through reading, solving, analysing, drawing and writing. Only a MazeError may stop a step.

A case is `HEADER` bytes that choose the reader and its options, and then the file.
"""

import io
import json
import warnings
import zlib
from contextlib import contextmanager
from functools import cache
from xml.etree import ElementTree

import numpy as np
from pytest import approx
from routing_samples import ANSWERS, FILES
from samples import SAMPLES

import mazekit as mk
from mazekit import lazors, routing
from mazekit.analysis.explanation import explain
from mazekit.examples import BOARDS, EXAMPLES, example_bytes
from mazekit.formats import FORMAT_NAMES, WRITABLE_NAMES, encode
from mazekit.formats.base import UnclearEndsError
from mazekit.formats.blocks import to_blocks
from mazekit.formats.loss import losses
from mazekit.formats.scenarios import parse_scenarios
from mazekit.formats.writing import writer_for
from mazekit.jobs.analysing import analysis_fields
from mazekit.jobs.explaining import explanation_fields
from mazekit.jobs.mapping import map_fields
from mazekit.jobs.report import Report
from mazekit.jobs.solving import solution_fields
from mazekit.lazors import bff
from mazekit.lazors.scene import board_scene
from mazekit.lazors.text import draw_text as draw_board
from mazekit.maze import frame_of
from mazekit.render import writers
from mazekit.render.drawing import ENCODERS
from mazekit.render.look import Findings, Look
from mazekit.render.terminal import Screen, draw_text
from mazekit.routing.answers import answer_text, report

HEADER = 6
MAZE, BOARD, SCENARIOS, ANSWER, NETS = range(5)
WALLS = ("#", "1", "0", "*", "X%", " ", ".", "2", "1,255", "█", "-|+", "S", "nan", "\\]^", "\n")
SHAPES = ((1, 1), (2, 2), (3, 4), (5, 5), (16, 16), (1, 3, 4), (2, 2, 3), (5, 5, 5), (0, 3), (9999, 9999, 9))
CELLS = ((0, 0), (1, 1), (0, 1), (2, 3), (4, 4), (9, 9), (0, 0, 0), (1, 1, 1), (-1, 0), (2**63, 0), (1,))
OPTIONS = {"format": FORMAT_NAMES, "wall": WALLS, "shape": SHAPES, "start": CELLS, "goal": CELLS}
OUTPUTS = (
    *((name, "") for name in WRITABLE_NAMES),
    *(("micromouse", "maze.maz"), ("micromouse", "maze.num")),
)
LISTED = (
    "d53b\n956a\nc556\n\n(0, 0)\n(3, 0)\nEESWWSEEENN\n",
    "D3F\nFC7\n",
    "cell;S;N;W;E\n(1, 1);1;0;0;0\n(2, 1);0;1;0;0\n",
    "2 2 3\nS.#\n#..\n\n##E\n##.\n\n1 1 2\nSE\n\n0 0 0\n",
    "┌   ┬---┐\n│ @     │\n├---┼   ┤\n│ E     │\n└---┴---┘\n",
)
COSTS = ("191\n304\n", "2 3\n1 2.5 inf\n-1 1e3 7\n", "sep=;\n1,5;2\n3;∞\n", "x = [[1, 2],\n [3, 4]]")
ROS = (
    "image: a.pgm\nresolution: 0.05\norigin: [-1, 2.5, 0]\n"
    "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
)
MAPS = (  # in a case, a ROS map's picture follows a zero byte
    ROS + "\0P2 3 2 255\n254 205 0\n254 254 254\n",
    ROS.replace("negate: 0", "negate: true\nmode: scale") + "\0P5 2 2 255\n\x01\x7f\x02\x03",
    "ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner -2\ncellsize 30\nNODATA_value -1\n1 2.5 3\n4 -1 6\n",
    "NROWS 2\nNCOLS 2\nXLLCENTER 0\nYLLCENTER 0\nDX 1,5\nDY 2\n1e3 nan 0 7",
)
MOST_CELLS = 2_000  # bigger mazes are only read, since they slow the search for faults

_passed = set()


def run(case):
    if len(case) < HEADER:
        return
    reader, *picks = case[:HEADER]
    # Most values of a byte leave its option out, as most users do.
    options = {
        name: values[pick - 1]
        for (name, values), pick in zip(OPTIONS.items(), picks, strict=True)
        if 0 < pick <= len(values)
    }
    data = case[HEADER:]
    with warnings.catch_warnings(action="error", category=RuntimeWarning), refusal():
        if reader % 5 == MAZE:
            try_maze(with_checksums(data), **options)
        else:
            others = {BOARD: try_board, SCENARIOS: try_scenarios, ANSWER: try_answer, NETS: try_nets}
            others[reader % 5](data, picks[0])


@contextmanager
def refusal():
    try:
        yield
    except mk.MazeError as error:
        assert "not enough memory" not in str(error), error


def try_maze(data, **options):
    if b"resolution" in data and b"\0" in data:
        data, options["picture"] = data.split(b"\0", 1)
    maze = _walls(data, **options)
    if maze.blocked.size > MOST_CELLS:
        return
    key = None if maze.source.picture else encode(maze, "json")
    if key is None or hash(key) not in _passed:  # most changes to a file leave its maze as it was
        _use(maze)
        _passed.add(hash(key))


def _use(maze):
    path, size = None, maze.blocked.size
    if frame := frame_of(maze):
        with refusal():
            corners = map(frame.to_cell, frame.to_map([(0, 0), np.subtract(maze.shape, 1)]))
            _as_json(map_fields(frame, mk.solve(maze, *corners)))
    with refusal():
        if found := mk.solve(maze):
            path = found.path
            assert mk.check(maze, path).verdict != "invalid"
        else:
            _as_json(explanation_fields(explain(maze)))
        _as_json(solution_fields(found))
        assert mk.solve(maze, algorithm="dijkstra").cost == approx(found.cost)
    with refusal():
        _as_json(analysis_fields(mk.analyze(maze)))
    with refusal():
        draw_text(maze, path, screen=Screen(unicode=size % 2 == 0, colour=size % 3 == 0))
    with refusal():
        look = Look(heat=size % 4 == 0, isometric=size % 5 == 0)
        ElementTree.fromstring(ENCODERS[".svg"](maze, Findings(path), look))
    with refusal():
        ENCODERS[".png"](maze, Findings(path), Look(cell=None if maze.source.picture else 4, legend=False))
    with refusal():
        to_blocks(maze, lossy=size % 2 == 0)
    for name, file in OUTPUTS:
        with refusal():
            _write_and_read(maze, name, file)


def _walls(data, **options):
    try:
        return mk.parse(data, **options)
    except UnclearEndsError as unclear:
        return unclear.maze


def _as_json(fields):
    report = Report("")
    report.fields |= fields
    report.to_json()


def _write_and_read(maze, name, file):
    """If the format would lose something, what it keeps must come back."""
    fitted = writer_for(name, file).fit(maze)
    if losses(maze, fitted):
        maze = fitted
    written = encode(maze, name, path=file, lossy=maze is fitted)
    has_ends = maze.start is not None and maze.goals is not None
    wall = "1" if name == "matrix" and not has_ends else None  # only its ends say which digit is wall
    detectable = has_ends and maze.blocked.size > 1  # one cell's line of numbers is also a row of digits
    for format in (name, None) if detectable else (name,):
        try:
            back = _walls(written, format=format, wall=wall)
        except mk.MazeError as error:
            raise AssertionError(f"{name}{file} is not read back as {format}: {error}") from error
        assert back.shape[-2:] == maze.shape[-2:] and back.blocked.size == maze.blocked.size, (name, format)
        assert not losses(maze, back), (name, format, losses(maze, back))
        assert name != "json" or back == maze


def try_board(data, pick):
    if pick % 2:  # a player's answer
        board = bff.parse(example_bytes("mirrors"))
        lazors.check(board, bff.parse_grid(data))
        return
    board = bff.parse(data)
    assert bff.parse(bff.board_text(board)) == board
    if board.shape[0] * board.shape[1] <= 36:
        grid = lazors.solve(board, time_limit=0.02).grid or board.grid
        lazors.check(board, grid)
        draw_board(board, grid, Screen())
        writers.encode(board_scene(board, grid), ".png" if pick == 2 else ".svg")


def try_scenarios(data, pick):
    maze = mk.Maze(shape=(4, 4, 4) if pick % 2 else (4, 4), diagonal=True)
    for query in parse_scenarios(data, maze)[:20]:
        query.matches(mk.solve(maze.replace(start=query.start, goals=[query.goal])).cost)


def try_answer(data, pick):
    mark = mk.check(_examples()[pick % len(EXAMPLES)], data)
    _as_json({name: getattr(mark, name) for name in mark.__slots__})


def try_nets(data, pick):
    if pick % 2:  # an answer to one of the sample boards
        board = routing.parse(*list(FILES.values())[pick // 2 % len(FILES)])
        verdict = routing.check(board, data)
        assert verdict.fault or routing.check(board, verdict.wires) == verdict
        return
    board = routing.parse(*data.split(b"\0", 1))  # a netlist follows a zero byte
    if board.prices.size <= 100:
        found = routing.route(board, time_limit=0.02)
        assert routing.check(board, json.dumps(report(board, found))).fault is None
        verdict = routing.check(board, answer_text(board, found))
        assert not found or (verdict and verdict.cost == approx(found.cost)), verdict


def with_checksums(data):
    """A PNG with its checksums put right, since otherwise no change to it gets past the decoder."""
    if not data.startswith(b"\x89PNG"):
        return data
    mended, at = bytearray(data), 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        mended[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(mended)


@cache
def _examples():
    return [mk.parse(example_bytes(name)) for name in EXAMPLES]


def case_of(reader, data, pick=0):
    return bytes([reader, pick]).ljust(HEADER, b"\0") + (data.encode() if isinstance(data, str) else data)


@cache
def seeds():
    """Sound cases for every reader, made from the examples and by mazekit's own writers."""
    thin = mk.generate((3, 4), seed=1)
    files = [*SAMPLES.values(), *map(example_bytes, EXAMPLES), *_pictures(thin), draw_text(thin)]
    files += [SAMPLES["matrix"].replace(" ", ";"), f"Maze\r\n```\r\n{SAMPLES['ascii']}```".encode("utf-16")]
    files += [" _____\n|S  | |\n| |_  |\n|___|E|\n", "+---+---+\n| S---+ |\n+---+ | +\n| E---+ |\n+---+---+"]
    files += [
        ",0,1,2\n0,2,0,1\n1,1,0,3\n",
        'sep=;\n"#";S;#\n#;;E\n',
        draw_text(mk.generate((2, 2, 3), seed=1)),
    ]
    files += [
        "[[[2, 0], [1, 0]],\n [[1, 1], [1, 3]]]",
        "2.0 0.0\n1.0 3.0\n",
        SAMPLES["ascii blocks"].encode("cp437"),
    ]
    mouse = mk.generate((16, 16), seed=1).replace(start=(15, 0), goals=[(7, 7), (7, 8), (8, 7), (8, 8)])
    costed = mk.Maze(costs=[[1, 2.5], [float("inf"), 3]], start=(0, 0), goals=[(1, 1)], diagonal=True)
    blocks = [mk.parse(SAMPLES[name]) for name in ("matrix", "ascii floors")]
    mazes = [thin, mk.generate((2, 2, 3), seed=1), mouse, costed, mk.parse(SAMPLES["walls"]), *blocks]
    placed = mk.parse(MAPS[2], start=(0, 0), goal=(1, 2))
    files += [encode(placed, "json"), ENCODERS[".png"](placed, Findings(), Look(cell=4, legend=False))]
    files += [encode(each.replace(spacing=2), "json") for each in (thin, *blocks)]
    files.append(encode(costed.replace(diagonal=False, mean_costs=True), "json"))
    for maze in (*mazes, *(each.replace(diagonal=True) for each in blocks)):
        for name, file in OUTPUTS:
            with refusal():
                files.append(encode(maze, name, path=file, lossy=True))
    cases = [case_of(MAZE, file) for file in files]
    cases += [case_of(MAZE, file) for file in (*LISTED, *MAPS)]
    cases += [case_of(MAZE, file, FORMAT_NAMES.index("costs") + 1) for file in COSTS]
    cases += [case_of(BOARD, example_bytes(name), pick) for name in BOARDS for pick in range(3)]
    cases += [
        case_of(SCENARIOS, "version 1\n0\ta.map\t4\t4\t0\t0\t3\t2\t3.82842712\n"),
        case_of(SCENARIOS, "version 1\na.3dmap\n0 0 0 3 2 1 4.14626437 1.0\n", 1),
    ]
    for place, (family, texts) in enumerate(FILES.items()):
        cases += [case_of(NETS, "\0".join(texts)), case_of(NETS, ANSWERS[family], 2 * place + 1)]
    cases.append(case_of(ANSWER, "step,x,y\n0,0,0\n1,1,0\n", list(EXAMPLES).index("rooms")))
    for pick, maze in enumerate(_examples()):
        cells = mk.solve(maze).path.tolist()
        rows = "\n".join(" ".join(map(str, cell)) for cell in cells)
        answers = (rows, str(cells), f'{{"path": {cells}}}', f"row,col\n{rows.replace(' ', ',')}", "RRDD")
        cases += [case_of(ANSWER, answer, pick) for answer in (*answers, "2 down, R3", "no solution")]
    return list(dict.fromkeys(cases))


def _pictures(maze):
    from PIL import Image

    drawn = ENCODERS[".png"](maze, Findings(), Look(cell=10, legend=False))
    yield drawn
    for format, mode in (
        ("PNG", "LA"),
        ("PNG", "P"),
        ("BMP", "1"),
        ("BMP", "L"),
        ("GIF", "P"),
        ("JPEG", "RGB"),
        ("WEBP", "RGB"),
    ):
        file = io.BytesIO()
        Image.open(io.BytesIO(drawn)).convert(mode, dither=Image.Dither.NONE).save(file, format)
        yield file.getvalue()
