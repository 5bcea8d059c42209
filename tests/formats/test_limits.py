"""Input over a limit is refused by that limit, in a process with too little memory to try reading it."""

import io
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazekit as mk
from mazekit.support import files, limits
from mazekit.text import decoding

_CAPPED = """
import resource, sys, PIL.Image, scipy.ndimage, mazekit as mk
from mazekit import lazors
mk.parse("S.E")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 350_000_000, resource.RLIM_INFINITY))
for path in sys.argv[1:]:
    try:
        print((lazors.read if path.endswith(".bff") else mk.read)(path))
    except mk.FormatError as error:
        print(error)
"""


def npy_header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "|b1", "fortran_order": False, "shape": shape})
    return file.getvalue()


def png_claiming(side):
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


CLAIMS = {
    "levels": ("900 900 900\n0 1 1\n***\n*.*\n***\n", limits.MAX_CELLS),
    "cube": ("900 900 900\n\n1 1\n", limits.MAX_CELLS),
    "walls": ("20000 0 0 1 1\n0 0 r 1\n", limits.MAX_WALLS_SIDE),
    "walls-2010": ("maze: 90000 0:0 -> 1:1\n", limits.MAX_CELLS),
    "walls-2019": ("size=5001 start=(0,0) end=(1,1)\n", limits.MAX_WALLS_SIDE),
    "map": ("type octile\nheight 90000\nwidth 90000\nmap\n..\n", limits.MAX_CELLS),
    "voxels": ("voxel 900 900 900\n0 0 0\n", limits.MAX_CELLS),
    "json": ('{"format": "mazekit", "version": 1, "shape": [90000, 90000]}', limits.MAX_CELLS),
    "nested": ('{"format": "mazekit", "blocked": ' + "[" * 1_000_000, limits.MAX_JSON_DEPTH),
    "micromouse": ("".join(f"{x} 0 1 0 1 0\n" for x in range(9)) + "90000 90000 1 1 1 1\n", limits.MAX_CELLS),
    "ragged-thin": ("+--" * 60_000 + "+\n" + "|  |\n+--+\n" * 9000, limits.MAX_CELLS),
    "npy": (npy_header((90000, 90000)), limits.MAX_CELLS),
    "ragged-ascii": ("#S E" + "#" * 100_000 + "\n" + "# #\n" * 9000 + "##\n", limits.MAX_CELLS),
    "ragged-sheet": ("2,,3" + ",1" * 100_000 + "\n" + "1,,1\n" * 9000, limits.MAX_CELLS),
    "png": (png_claiming(12_000), limits.MAX_PICTURE_PIXELS),
    "vast-png": (png_claiming(2_000_000), limits.MAX_PICTURE_PIXELS),
    "board.bff": ("GRID START\n" + "o\n" * 101 + "GRID STOP\n", limits.MAX_BOARD_SIDE),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap")
def test_each_limit_speaks_before_memory_runs_out(tmp_path):
    claims = CLAIMS | {
        "long-line": (b"#" * (limits.MAX_LINE_CHARACTERS + 1), limits.MAX_LINE_CHARACTERS),
        "many-lines": (b"#\n" * (limits.MAX_LINES + 1), limits.MAX_LINES),
        "sparse": (b"", limits.MAX_FILE_BYTES),
    }
    for name, (data, _) in claims.items():
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    command = [sys.executable, "-c", _CAPPED, *claims]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    for name in claims:
        (tmp_path / name).unlink()
    assert (done.returncode, done.stderr) == (0, "")
    for message, (name, (_, limit)) in zip(done.stdout.splitlines(), claims.items(), strict=True):
        assert re.match(rf"{name}\b.*limit.* {limit:,}\b", message), message


def test_a_stream_without_a_size_is_cut_off(monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 3)
    assert mk.read(io.BytesIO(b"S.E")).shape == (1, 3)
    with pytest.raises(mk.FormatError, match="larger than the limit"):
        mk.read(io.BytesIO(b"S..E"))


def test_the_long_line_is_named_and_one_at_the_limit_is_read(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE_CHARACTERS", 4)
    assert mk.parse("####\nS..E\n####").shape == (3, 4)
    with pytest.raises(mk.FormatError, match="line 3: the line is longer"):
        mk.parse("####\nS..E\n#####\n####")


def test_brackets_in_strings_are_no_nesting_and_answers_have_the_limit_too():
    maze = mk.parse("S.E").replace(paths=[('"' + "[" * 99, [(0, 0)])])
    assert mk.parse(mk.formats.encode(maze, "json")) == maze
    with pytest.raises(mk.FormatError, match="nested more deeply"):
        mk.check(maze, '{"path": ' + "[" * 99 + "]" * 99 + "}")


def test_the_docs_list_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    listed = re.findall(r"(?m)^\|[^|]*\| ([\d,]+) \|", page)
    assert sorted(listed) == sorted(
        f"{value:,}" for name, value in vars(limits).items() if name[:4] == "MAX_"
    )
