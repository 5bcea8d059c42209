"""Find rows by their ``index``, reading only the part of a data set that holds them."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Any

from mazekit.errors import FormatError, MazeError
from mazekit.formats.parquet.names import FORMAT, SETTINGS_FILE, VERSION, Selection, shard_name
from mazekit.formats.parquet.rows import NEEDED, SPLITS
from mazekit.support.limits import MAX_DATASET_ROWS, MAX_SELECTED_ROWS
from mazekit.support.wording import counted

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]
_READ = ("index", "split", "tiling", "blocked", *NEEDED)


class NoSuchRowError(FormatError):
    """The data set is sound, but has no row of that number."""


def require_pyarrow() -> None:
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError:
        raise MazeError(
            "data sets need pyarrow; in a clone of mazekit, run: pip install '.[dataset]'"
        ) from None


def stored_settings(folder: str | os.PathLike[str]) -> dict[str, Any]:
    path, stored = os.path.join(folder, SETTINGS_FILE), None
    with open(path, "rb") as file, suppress(ValueError, RecursionError):
        stored = json.load(file)
    if not isinstance(stored, dict) or stored.get("format") != FORMAT or "version" not in stored:
        raise _damaged_settings(folder)
    if stored["version"] not in range(1, VERSION + 1):
        raise MazeError(
            f"{folder} is a data set of format version {stored['version']!r:.20}, and this mazekit "
            f"knows versions up to {VERSION}; upgrade mazekit, or choose another folder"
        )
    return stored


def _damaged_settings(folder: str | os.PathLike[str]) -> MazeError:
    file = os.path.join(folder, SETTINGS_FILE)
    return MazeError(f"{file} is damaged, or is not mazekit's; restore it, or choose another folder")


def _sizes(folder: str) -> tuple[int, int]:
    """The rows of a data set, and of each of its shards."""
    stored = stored_settings(folder)
    sizes = stored.get("count", 0), stored.get("shard_size", 0)
    if not all(type(size) is int and 0 < size <= MAX_DATASET_ROWS for size in sizes):
        raise _damaged_settings(folder)
    return sizes


def _shard_with(folder: str, index: int) -> str:
    count, shard_size = _sizes(folder)
    if not 0 <= index < count:
        raise NoSuchRowError(f"there is no row {index}; the rows are 0 to {count - 1}")
    file = os.path.join(folder, shard_name(index // shard_size, -(-count // shard_size)))
    if not os.path.isfile(file):
        raise FormatError(f"{file} is missing; run the same `mazekit dataset` command again to write it")
    return file


def row_at(path: str, index: int) -> Row:
    """A row's columns, but for those that follow from its maze. Rows in order are the quickest to read."""
    file = _shard_with(path, index) if os.path.isdir(path) else path
    facts = os.stat(file)
    version = facts.st_dev, facts.st_ino, facts.st_mtime_ns, facts.st_size  # so that no cache goes stale
    for group, (lowest, highest) in enumerate(_spans(file, version)):
        if lowest <= index <= highest:
            table, places = _row_group(file, version, group)
            if index in places:
                with _reading(file):
                    row: Row = table.slice(places[index], 1).to_pylist()[0]
                return row
    raise NoSuchRowError(f"{file} has no row with the index {index}")


@contextmanager
def _reading(file: str) -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError):
        raise FormatError(
            f"{file} is damaged, or is not Parquet; the same `mazekit dataset` command mends its own shards"
        ) from None


@contextmanager
def _opened(file: str) -> Iterator[Any]:
    require_pyarrow()
    import pyarrow as pa
    import pyarrow.parquet as pq

    with open(file, "rb") as content, _reading(file):
        parquet = pq.ParquetFile(content)
        schema = parquet.schema_arrow
        if lacking := [name for name in ("index", *NEEDED) if schema.names.count(name) != 1]:
            raise FormatError(f"{file} is no data set of mazes, since it lacks the column {lacking[0]}")
        if not pa.types.is_integer(schema.field("index").type):
            raise FormatError(f"the column index of {file} must hold whole numbers")
        yield parquet


@lru_cache(4)
def _spans(file: str, version: object) -> list[tuple[float, float]]:
    """The lowest and highest index in each of a file's row groups."""
    with _opened(file) as parquet:
        column = [each.path for each in parquet.schema].index("index")
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        known = [group.column(column).statistics for group in groups]
        return [(each.min, each.max) if each and each.has_min_max else (-inf, inf) for each in known]


@lru_cache(2)
def _row_group(file: str, version: object, group: int) -> tuple[pa.Table, dict[int, int]]:
    with _opened(file) as parquet:
        columns = [name for name in _READ if name in parquet.schema_arrow.names]
        table = parquet.read_row_group(group, columns, use_threads=False)
    return table, _places(table["index"].to_pylist(), file)


def _places(indices: list[int], file: str) -> dict[int, int]:
    places = {index: place for place, index in enumerate(indices)}
    if len(places) < len(indices) or None in places:
        raise FormatError(f"{file} must have a different index in each row; number its rows again")
    return places


def indices_of(selection: Selection) -> Sequence[int]:
    """The index of each selected row, in order. There is at least one."""
    path, which = selection
    span = re.fullmatch(r"([0-9]{1,18})(?:\.\.([0-9]{1,18}))?", which)
    if which and not span and which not in SPLITS:
        raise FormatError(
            f"{which!r:.40} names no rows; after the colon put a row such as 17, "
            f"a range such as 10..19, or one of {', '.join(SPLITS)}"
        )
    wanted = range(int(span[1]), int(span[2] or span[1]) + 1) if span else None
    if wanted is not None and not wanted:
        raise FormatError(f"the range {which} runs backwards; put the lower row first")
    split = which if which in SPLITS else None
    indices: Sequence[int]
    if not os.path.isdir(path):
        found = (index for index in _indices_in(path, split) if wanted is None or index in wanted)
        indices = sorted(_places(list(islice(found, MAX_SELECTED_ROWS + 1)), path))
    elif split:
        files = (_shard_with(path, first) for first in range(0, *_sizes(path)))
        found = (index for file in files for index in _indices_in(file, split))
        indices = list(islice(found, MAX_SELECTED_ROWS + 1))
    else:
        indices = wanted or range(_sizes(path)[0])
        _shard_with(path, indices[-1])
    if not indices:
        raise FormatError(f"there are no rows in {which or 'the file'}")
    if len(indices) > MAX_SELECTED_ROWS:
        raise FormatError(
            f"a command takes at most {counted(MAX_SELECTED_ROWS, 'row')}; "
            f"name a range, as in {path}:0..{MAX_SELECTED_ROWS - 1}"
        )
    return indices


def _indices_in(file: str, split: str | None) -> Iterator[int]:
    with _opened(file) as parquet:
        if split and "split" not in parquet.schema_arrow.names:
            raise FormatError(f"{file} has no column split; leave out :{split}")
        for rows in parquet.iter_batches(columns=["index", "split"] if split else ["index"]):
            indices = rows["index"].to_pylist()
            if None in indices:
                _places(indices, file)
            if split:
                indices = [
                    at for at, own in zip(indices, rows["split"].to_pylist(), strict=True) if own == split
                ]
            yield from indices
