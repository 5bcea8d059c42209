"""The API's call that generates a maze, and what the page needs to offer only the options that suit."""

from __future__ import annotations

from math import prod

from mazekit import generators
from mazekit.generators.outlines import OUTLINES, outlines_for
from mazekit.generators.sizes import box_of
from mazekit.generators.table import GENERATORS
from mazekit.gui import wire
from mazekit.gui.geometry import check_tiled_size, geometry_out
from mazekit.gui.wire import Json, optional, required
from mazekit.support.checks import one_of, settle_seed
from mazekit.tilings import TILINGS

_OPTIONS = {
    "algorithm": str,
    "braid": float,
    "density": float,
    "difficulty": str,
    "ends": str,
    "tiling": str,
    "outline": str,
    "crossings": float,
    "newest": float,
}


def choices() -> Json:
    tilings = [
        {
            "name": name,
            "adjective": tiling.adjective,
            "generators": [algorithm for algorithm, row in GENERATORS.items() if name in row.tilings],
            "outlines": outlines_for(name),
        }
        for name, tiling in TILINGS.items()
    ]
    options = {algorithm: row.options for algorithm, row in GENERATORS.items()}
    return {"tilings": tilings, "generator_options": options, "ends": generators.ENDS}


def generate(request: Json) -> Json:
    seed = settle_seed(optional(request, "seed", int))
    given = {
        name: required(request, name, kind)
        for name, kind in _OPTIONS.items()
        if request.get(name) is not None
    }
    shape = optional(request, "size", int)
    if shape is None:
        shape = wire.shape_in(request)
    tiling = one_of(given.get("tiling", "square"), "tiling", tuple(TILINGS))
    outline = one_of(given["outline"], "outline", tuple(OUTLINES)) if "outline" in given else None
    box = box_of(shape, tiling, outline)  # checked before the work of making it
    if tiling == "square":
        wire.check_fits(box, pictured=False)
    else:
        check_tiled_size(prod(box))
    maze = generators.generate(shape, seed=seed, **given)
    return {"maze": wire.maze_out(maze), "seed": seed, "geometry": geometry_out(maze)}
