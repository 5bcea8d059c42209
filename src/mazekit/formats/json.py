"""The `json` format: mazekit's own, versioned, and the only one that holds every maze."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import FormatError
from mazekit.formats.base import NO, SURE, Reading, at_line
from mazekit.frames import frame_fields, frame_from
from mazekit.maze import Maze, Source, frame_of
from mazekit.text import Document, quoted
from mazekit.text.json_text import OPENING, json_value

VERSION = 2
_COSTS = ("costs", "move_costs")
_FIELDS = ("shape", "start", "goals", "diagonal", "blocked", "exits", *_COSTS, "paths")
# Without these a file is version 1, for older readers.
_SINCE_VERSION_2 = ("tiling", "mean_costs", "spacing", "frame")


def to_dict(maze: Maze) -> dict[str, Any]:
    """A maze as plain lists and numbers that strict JSON can hold. Absent fields are left out."""
    fields = {
        "format": "mazekit",
        "version": 1,
        "tiling": None if maze.tiling == "square" else maze.tiling,
        "shape": list(maze.shape),
        "start": None if maze.start is None else list(maze.start),
        "goals": _lists(maze.goals),
        "diagonal": maze.diagonal or None,
        "mean_costs": maze.mean_costs or None,
        "spacing": maze.spacing and list(maze.spacing),
        "frame": frame_fields(frame_of(maze)),
        "blocked": _lists(maze.blocked.view(np.uint8)) if maze.blocked.any() else None,
        "exits": _lists(maze.exits),
        "costs": _lists(maze.costs),
        "move_costs": _lists(maze.move_costs),
        "paths": [{"name": name, "cells": list(map(list, cells))} for name, cells in maze.paths] or None,
    }
    if any(fields[name] for name in _SINCE_VERSION_2):
        fields["version"] = 2
    return {name: value for name, value in fields.items() if value is not None}


def _lists(array: NDArray[Any] | None) -> Any:
    if array is not None and array.dtype.kind == "f" and np.isinf(array).any():
        return np.where(np.isinf(array), "inf", array.astype(object)).tolist()
    return None if array is None else array.tolist()


def from_dict(data: object) -> Maze:
    """The maze that `to_dict` described."""
    if not isinstance(data, dict) or data.get("format") != "mazekit":
        raise FormatError('this JSON is not a mazekit maze, which is an object with "format": "mazekit"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise FormatError('"version" must be a whole number such as 1')
    if version > VERSION:
        raise FormatError(
            f"this file is version {version} and this mazekit reads up to {VERSION}; upgrade it"
        )
    known = _FIELDS + _SINCE_VERSION_2 * (version > 1)
    for name in data.keys() - {"format", "version", *known}:
        if name in _SINCE_VERSION_2:
            raise FormatError(f'the field "{name}" needs "version": 2')
        raise FormatError(f"unknown field {quoted(str(name))}; the fields are {', '.join(known)}")
    fields = {name: data[name] for name in known if data.get(name) is not None}
    frame = fields.pop("frame", None)
    for name in fields.keys() & _COSTS:
        fields[name] = _costs(name, fields[name])
    try:
        fields["paths"] = [(path["name"], path["cells"]) for path in fields.get("paths", ())]
    except (TypeError, KeyError):
        raise FormatError('"paths" must be a list of objects, each with a "name" and "cells"') from None
    with at_line(None):
        maze = Maze(**fields)
        if frame is None:
            return maze
        if maze.tiling != "square":
            raise FormatError(f'"frame" places square cells on a map, but "tiling" is "{maze.tiling}"')
        return maze.replace(source=Source("json", frame=frame_from(frame, maze.shape)))


def _costs(name: str, value: object) -> NDArray[np.float64]:
    try:
        cells = np.array(value, object)
        for spelling in ("inf", "Inf", "INF", "Infinity") if str in map(type, cells.flat) else ():
            cells[cells == spelling] = np.inf
        if set(map(type, cells.flat)) <= {int, float}:
            return cells.astype(np.float64)
    except (ValueError, OverflowError, RuntimeError):
        pass
    raise FormatError(f'"{name}" must be equally long rows of numbers, with "inf" for a wall')


def sniff(document: Document, reading: Reading) -> int:
    return SURE if re.search(OPENING, "\n".join(line.text for line in document.sample)) else NO


def read(document: Document, reading: Reading) -> Maze:
    opening = re.search(OPENING, document.text)
    return from_dict(json_value(document.text, opening.start() if opening else 0))


def fit(maze: Maze) -> Maze:
    return maze


def write(maze: Maze) -> bytes:
    import json

    def laid_out(value: Any, depth: int, indent: str) -> str:  # a row a line, so that people can read it
        if depth == 0:
            return json.dumps(value, separators=(",", ":"), allow_nan=False)
        items = ",\n".join(f"{indent} {laid_out(item, depth - 1, indent + ' ')}" for item in value)
        return f"[\n{items}\n{indent}]"

    depths = dict.fromkeys(("blocked", "exits", *_COSTS), maze.ndim - 1) | {"paths": 1}
    fields = [
        f' "{name}": {laid_out(value, depths.get(name, 0), " ")}' for name, value in to_dict(maze).items()
    ]
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()
