"""Write a maze as outlines to cut (SVG, DXF) or as a solid to print (STL)."""

from __future__ import annotations

import io
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Maze
from mazekit.render.fabrication import BASE_MM, HEIGHT_MM, Fabrication
from mazekit.render.look import Findings, Look

if TYPE_CHECKING:
    from mazekit.tilings.base import Points

_LIBRARIES = {".svg": ("shapely",), ".dxf": ("shapely", "ezdxf"), ".stl": ("shapely", "manifold3d")}
_SVG_MARGIN_MM = 1  # a cutter's driver may drop a line that lies on the edge of the page
_STL_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def encode(suffix: str, maze: Maze, findings: Findings, look: Look) -> bytes:
    if any(found is not nothing for found, nothing in zip(findings, Findings(), strict=True)):
        raise MazeError(
            "a file to cut or 3D-print holds only walls, not a search's result; draw the maze without one"
        )
    if look._replace(fabrication=None) != Look():
        raise MazeError(
            "a file to cut or 3D-print holds only walls, so it takes no title, paper or other styling; "
            "its sizes are in millimetres, such as --cell-mm (cell_mm= in Python)"
        )
    if missing := [name for name in _LIBRARIES[suffix] if not find_spec(name)]:
        raise MazeError(
            f"cutting and 3D printing need {' and '.join(missing)}: pip install 'mazekit[fabricate]'"
        )
    from mazekit.render.fabricating.footprint import Footprint, loops

    fabrication = look.fabrication or Fabrication()
    footprint = Footprint(maze, fabrication)
    walls = loops(footprint.walls)
    if suffix == ".stl":
        return _stl(walls, loops(footprint.base()), fabrication)
    return (_dxf if suffix == ".dxf" else _svg)(walls, *footprint.size)


def _svg(walls: list[Points], width: float, height: float) -> bytes:
    """Red hairlines with no fill, which laser cutters take as cuts."""
    across, down = (round(side + 2 * _SVG_MARGIN_MM, 3) for side in (width, height))
    flipped = ((loop * (1, -1) + (0, height) + _SVG_MARGIN_MM).round(3).tolist() for loop in walls)
    paths = "".join(f'<path d="M{" L".join(f"{x},{y}" for x, y in loop)} Z"/>\n' for loop in flipped)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}mm" height="{down}mm" '
        f'viewBox="0 0 {across} {down}">\n'
        f'<g id="walls" fill="none" stroke="#ff0000" stroke-width="0.025">\n{paths}</g>\n</svg>\n'
    ).encode()


def _dxf(walls: list[Points], width: float, height: float) -> bytes:
    from ezdxf import colors, units
    from ezdxf.filemanagement import new

    document = new("R2000", units=units.MM)  # the oldest version that records its units
    document.layers.add("WALLS", color=colors.RED)
    space = document.modelspace()
    for loop in walls:
        # Adding the points one by one would copy those before each time.
        outline = space.add_lwpolyline([], close=True, dxfattribs={"layer": "WALLS"})
        outline.lwpoints.set(np.pad(loop.round(3), ((0, 0), (0, 3))))
    space.reset_extents((0, 0, 0), (width, height, 0))
    document.set_modelspace_vport(1.1 * max(width, height), (width / 2, height / 2))
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _stl(walls: list[Points], base: list[Points], fabrication: Fabrication) -> bytes:
    from manifold3d import CrossSection

    floor, height = float(fabrication.base_mm or BASE_MM), float(fabrication.height_mm or HEIGHT_MM)
    # The walls start inside the base, so that the two fuse.
    standing = CrossSection(walls).extrude(height + floor / 2).translate((0, 0, floor / 2))
    mesh = (CrossSection(base).extrude(floor) + standing).to_mesh64()
    corners = np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _STL_FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    facets["corners"] = corners
    return b"A maze, in millimetres".ljust(80) + len(facets).to_bytes(4, "little") + facets.tobytes()
