"""Encode and verify shards. A shard is one Parquet file of a data set, handled here as bytes."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.dataset.making import Candidates, Numbers, ObstacleMaps, candidates, fingerprints
from mazekit.dataset.overlap import Prints, route_prints
from mazekit.dataset.settings import Settings
from mazekit.formats.parquet.rows import COLUMNS, SPLITS

if TYPE_CHECKING:
    import pyarrow as pa

_SETTINGS, _RECEIPT = b"mazekit", b"mazekit.shard"
_SEAL, _BLANK = b"crc32=", b"00000000"  # in the footer: the checksum of the file as it is with the blank


class Receipt(NamedTuple):
    """A shard's metadata: the settings as JSON, its number, and the number of its last row's candidate."""

    settings: bytes
    shard: int
    last_candidate: int


def encode(settings: Settings, shard: int, numbers: Numbers) -> tuple[bytes, Prints]:
    """The file whose rows are these candidates, and the hashes of their routes if any are held out."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink, writer, routes = pa.BufferOutputStream(), None, [np.empty(0, np.uint64)]
    for at in range(0, len(numbers), settings.batch):
        table = _table(settings, shard * settings.shard_size + at, numbers[at : at + settings.batch])
        writer = writer or pq.ParquetWriter(
            sink,
            table.schema,
            compression="zstd",
            write_statistics=["index", "seed", "moves", "difficulty", "split"],
        )
        writer.write_table(table)
        if settings.held_out:
            routes += map(_routes_of, table.to_batches())
    assert writer
    writer.add_key_value_metadata({_RECEIPT: b"%d %d %s" % (shard, numbers[-1], _SEAL + _BLANK)})
    writer.close()
    return _sealed(sink.getvalue().to_pybytes()), np.concatenate(routes)


def _sealed(data: bytes) -> bytes:
    head, seal, tail = data.rpartition(_SEAL)
    head, tail = head + seal, tail[len(_BLANK) :]
    return head + b"%08x" % zlib.crc32(_BLANK + tail, zlib.crc32(head)) + tail


def _table(settings: Settings, first: int, numbers: Numbers) -> pa.Table:
    import pyarrow as pa

    splits, tables, order = settings.splits_of_rows(first, len(numbers)), [], []
    for places, batch in candidates(settings, numbers):
        columns = _columns(batch, first + places.astype(np.int64), splits[places], settings.tiling)
        notes = {_SETTINGS: settings.to_json()}
        tables.append(pa.Table.from_arrays(columns, names=COLUMNS[: len(columns)], metadata=notes))
        order.append(places)
    if len(tables) == 1:
        return tables[0]
    return pa.concat_tables(tables).take(_array(np.concatenate(order).argsort()))


def _columns(batch: Candidates, indices: Numbers, splits: NDArray[np.uint8], tiling: str) -> list[pa.Array]:
    (moves, route_cells), places = batch.routes(), batch.places
    columns = [
        _array(indices),
        _array(batch.seeds),
        _lists(np.tile(np.array(batch.box, np.int32), (len(indices), 1))),
        _lists(batch.layouts),
        _lists(places[batch.ends[:, 0]]),
        _lists(places[batch.ends[:, 1]]),
        _cut(_lists(places.take(route_cells, axis=0)), moves + 1),
        _array(moves),
        _array(np.array(batch.difficulties(), np.float64)),
        _words(SPLITS, splits),
    ]
    if tiling != "square" or isinstance(batch, ObstacleMaps):  # so that a column's place never varies
        columns.append(_words((tiling,), np.zeros_like(splits)))
    if isinstance(batch, ObstacleMaps):
        columns.append(_lists(batch.blocks))
    return columns


# Arrays are made from buffers because `pyarrow.array` imports pandas, which would delay each worker.
def _array(values: NDArray[Any]) -> pa.Array:
    import pyarrow as pa

    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), values.size, [None, pa.py_buffer(values)])


def _offsets(lengths: NDArray[Any]) -> pa.Buffer:
    import pyarrow as pa

    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return pa.py_buffer(offsets)


def _cut(values: pa.Array, lengths: NDArray[Any]) -> pa.Array:
    import pyarrow as pa

    kind = pa.list_(values.type)
    return pa.Array.from_buffers(kind, len(lengths), [None, _offsets(lengths)], children=[values])


def _lists(lines: NDArray[Any]) -> pa.Array:
    return _cut(_array(lines), np.full(len(lines), lines.shape[1], np.int32))


def _words(words: tuple[str, ...], choices: NDArray[np.uint8]) -> pa.Array:
    import pyarrow as pa

    chosen = [words[choice] for choice in choices.tolist()]
    buffers = [None, _offsets(np.array(list(map(len, chosen)))), pa.py_buffer("".join(chosen).encode())]
    return pa.Array.from_buffers(pa.string(), len(chosen), buffers)


def receipt(data: bytes) -> Receipt | None:
    """A shard's metadata, or None if its CRC-32 checksum shows that the file has changed."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    if _sealed(data) != data:
        return None
    notes = pq.read_metadata(pa.BufferReader(data)).metadata
    return Receipt(notes[_SETTINGS], *map(int, notes[_RECEIPT].split()[:2]))


def _batches(data: bytes, settings: Settings, columns: list[str]) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    yield from pq.ParquetFile(pa.BufferReader(data)).iter_batches(settings.batch, columns=columns)


def _numbers(array: pa.Array, kind: Any) -> NDArray[Any]:
    return np.frombuffer(array.buffers()[1], kind, array.offset + len(array))[array.offset :]


def layouts_in(data: bytes, settings: Settings) -> Iterator[Prints]:
    """The fingerprints (hashes of the walls) of the mazes in an undamaged shard, in no special order."""
    for rows in _batches(data, settings, ["exits"]):
        exits = _numbers(rows.column(0).values, np.uint8)
        if settings.sizes:
            bounds = _numbers(rows.column(0).offsets, np.int32)
            sizes = np.diff(bounds)
            for cells in np.unique(sizes).tolist():
                layouts = np.lib.stride_tricks.sliding_window_view(exits, cells)[bounds[:-1][sizes == cells]]
                yield fingerprints(layouts, cells)
        else:
            yield fingerprints(exits, settings.cells)


def routes_in(data: bytes, settings: Settings) -> Prints:
    """The hash of each row's route, in an undamaged shard."""
    return np.concatenate(list(map(_routes_of, _batches(data, settings, ["path"]))))


def _routes_of(rows: pa.RecordBatch) -> Prints:
    paths = rows.column("path")
    bounds = _numbers(paths.offsets, np.int32)
    cells = _numbers(paths.values.values, np.int32).reshape(len(paths.values), -1)
    return route_prints(cells[bounds[0] : bounds[-1]], np.diff(bounds) - 1)
