"""Encode and verify shards. A shard is one Parquet file of a data set, handled here as bytes."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazekit.dataset.making import Numbers, Prints, candidates, fingerprints
from mazekit.dataset.rows import COLUMNS
from mazekit.dataset.settings import SPLITS, Settings

if TYPE_CHECKING:
    import pyarrow as pa

_SETTINGS, _RECEIPT = b"mazekit", b"mazekit.shard"
_SEAL, _BLANK = b"crc32=", b"00000000"  # in the footer: the checksum of the file as it is with the blank


class Receipt(NamedTuple):
    """A shard's metadata: the settings as JSON, its number, and the number of its last row's candidate."""

    settings: bytes
    shard: int
    last_candidate: int


def encode(settings: Settings, shard: int, numbers: Numbers) -> bytes:
    """The file whose rows are these candidates."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink, writer = pa.BufferOutputStream(), None
    for at in range(0, len(numbers), settings.batch):
        table = _table(settings, shard * settings.shard_size + at, numbers[at : at + settings.batch])
        writer = writer or pq.ParquetWriter(
            sink,
            table.schema,
            compression="zstd",
            write_statistics=["index", "seed", "moves", "difficulty", "split"],
        )
        writer.write_table(table)
    assert writer
    writer.add_key_value_metadata({_RECEIPT: b"%d %d %s" % (shard, numbers[-1], _SEAL + _BLANK)})
    writer.close()
    return _sealed(sink.getvalue().to_pybytes())


def _sealed(data: bytes) -> bytes:
    head, seal, tail = data.rpartition(_SEAL)
    head, tail = head + seal, tail[len(_BLANK) :]
    return head + b"%08x" % zlib.crc32(_BLANK + tail, zlib.crc32(head)) + tail


def _table(settings: Settings, first: int, numbers: Numbers) -> pa.Table:
    import pyarrow as pa

    batch, shape = candidates(settings, numbers), settings.box
    moves, route_cells = batch.routes()
    places = np.indices(shape, np.int32).reshape(len(shape), -1).T.copy()
    bounds = np.arange(first, first + len(numbers) + 1, dtype=np.int64)
    split = np.diff(settings.split_sizes(bounds)).argmax(axis=0)
    columns = [
        _array(bounds[:-1]),
        _array(batch.seeds),
        _lists(np.tile(np.array(shape, np.int32), (len(numbers), 1))),
        _lists(batch.layouts),
        _lists(places[batch.ends[:, 0]]),
        _lists(places[batch.ends[:, 1]]),
        _cut(_lists(places.take(route_cells, axis=0)), moves + 1),
        _array(moves),
        _array(np.array(batch.difficulties(), np.float64)),
        _words(SPLITS, split),
    ]
    if settings.tiling != "square":
        columns.append(_words((settings.tiling,), np.zeros_like(split)))
    return pa.Table.from_arrays(
        columns, names=COLUMNS[: len(columns)], metadata={_SETTINGS: settings.to_json()}
    )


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


def _words(words: tuple[str, ...], choices: NDArray[np.intp]) -> pa.Array:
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


def layouts_in(data: bytes, settings: Settings) -> Iterator[Prints]:
    """The fingerprints (hashes of the walls) of the mazes in an undamaged shard."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    for rows in pq.ParquetFile(pa.BufferReader(data)).iter_batches(settings.batch, columns=["exits"]):
        exits = rows.column(0).values
        yield fingerprints(np.frombuffer(exits.buffers()[1], np.uint8, len(exits)), settings.cells)
