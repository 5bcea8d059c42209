"""The YAML half of a ROS map, checked."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from mazekit.errors import FormatError
from mazekit.support.limits import MAX_YAML_BYTES
from mazekit.text import quoted

_EXAMPLES = {
    "image": "map.pgm",
    "resolution": "0.05",
    "origin": "[0, 0, 0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}
KEYS = tuple(_EXAMPLES)  # that every map has
_MODES = ("trinary", "scale", "raw")
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "y"), 1) | dict.fromkeys(("false", "no", "off", "n"), 0)


class Settings(NamedTuple):
    image: str
    image_line: int
    resolution: float
    origin: tuple[float, ...]  # x, y and yaw
    negate: bool
    occupied_thresh: float
    free_thresh: float
    mode: str


def settings_of(text: str) -> Settings:
    nodes = _nodes(text)
    if missing := [key for key in KEYS if key not in nodes]:
        raise FormatError(
            f"this ROS map has no {' or '.join(missing)}; add a line such as "
            f"'{missing[0]}: {_EXAMPLES[missing[0]]}'"
        )

    def require(key: str, holds: object, rule: str) -> None:
        if not holds:
            given = f", not {quoted(_text(nodes[key]))}" if _text(nodes[key]) else ""
            raise FormatError(f"{key} must be {rule}{given}", _line(nodes[key]))

    image = _text(nodes["image"])
    require("image", image and image.isprintable(), "the name of the map's picture")
    resolution = _number(nodes["resolution"])
    require("resolution", resolution > 0, "a cell's side in metres, above 0")
    origin = tuple(map(_number, nodes["origin"].value)) if nodes["origin"].id == "sequence" else ()
    require("origin", len(origin) == 3 and all(map(math.isfinite, origin)), "three numbers: [x, y, yaw]")
    negate = _BOOLEANS.get(_text(nodes["negate"]).lower(), _number(nodes["negate"]))
    require("negate", math.isfinite(negate), "0 or 1, or true or false")
    mode = _text(nodes["mode"]).lower() if "mode" in nodes else _MODES[0]
    require("mode", mode in _MODES, "trinary, scale or raw")
    occupied, free = _number(nodes["occupied_thresh"]), _number(nodes["free_thresh"])
    if mode != "raw":
        require("occupied_thresh", 0 <= occupied <= 1, "a number from 0 to 1")
        require("free_thresh", 0 <= free <= occupied, f"a number from 0 to occupied_thresh ({occupied:g})")
    return Settings(image, _line(nodes["image"]), resolution, origin, bool(negate), occupied, free, mode)


def _nodes(text: str) -> dict[str, Any]:
    """The value of each key, as YAML's nodes: they know their lines, and no tag or alias is acted on."""
    if len(text) > MAX_YAML_BYTES:
        raise FormatError(
            f"a ROS map's YAML is a few lines; this is over the limit of {MAX_YAML_BYTES:,} bytes"
        )
    import yaml

    try:
        root = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)  # ROS takes tabs for spaces
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line = mark.line + 1 if mark else None
        raise FormatError(f"this is not valid YAML: {error.problem!s:.100}", line) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise FormatError("this is not valid YAML; save the map again") from None
    nodes: dict[str, Any] = {}
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        if _text(key) in nodes and _text(key) in (*KEYS, "mode"):
            raise FormatError(f"{_text(key)} is given twice; delete one", _line(key))
        nodes[_text(key)] = value
    return nodes


def _text(node: Any) -> str:
    return str(node.value) if node.id == "scalar" else ""


def _number(node: Any) -> float:
    """NaN for anything but a finite number. PyYAML itself would take 5e-2 for text, and ROS does not."""
    try:
        number = float(_text(node))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _line(node: Any) -> int:
    return int(node.start_mark.line) + 1
