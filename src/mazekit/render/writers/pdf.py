"""Scenes as the pages of a vector PDF."""

from __future__ import annotations

import io
from collections.abc import Iterable

import numpy as np
import pydyf

from mazekit.errors import MazeError
from mazekit.render.scene import fonts
from mazekit.render.scene.flattening import Plain, number, plain_shapes, spell
from mazekit.render.scene.shapes import Circles, ColourGrid, Lines, Polygons, Rects, Scene, Text
from mazekit.render.writers.pdf_fonts import EmbeddedFonts, added

_LONGEST_SIDE = 14_400  # points; readers crop a bigger page, so a bigger scene is shrunk to fit
_K = 0.5523  # four Bézier curves with handles this long make a circle
_QUARTER = np.array([1 + _K * 1j, _K + 1j, 1j])
_CIRCLE = np.concatenate([[1], *(_QUARTER * 1j**turn for turn in range(4))]).view(float).reshape(-1, 2)


def encode(scene: Scene) -> bytes:
    return encode_pages([scene])


def encode_pages(scenes: Iterable[Scene]) -> bytes:
    """A page for each scene. The first one's title is the document's."""
    document = _Document()
    for scene in scenes:
        document.add_page(scene)
    return document.finish()


def _colour(colour: str, operator: str) -> str:
    channels = bytes.fromhex(colour[1:])
    if len(set(channels)) == 1:  # a press prints true grey with black ink alone, which keeps thin lines sharp
        channels, operator = channels[:1], operator[1]
    return " ".join([*(number(channel / 255) for channel in channels), operator, ""])


def _paint(fill: str | None, stroke: str | None, width: float) -> tuple[str, str]:
    """The operators that choose the paint, and the one that closes a path and applies it."""
    choice = _colour(fill, "rg") if fill else ""
    if not stroke:
        return choice, "f"
    return f"{choice}{_colour(stroke, 'RG')}{number(width)} w ", "b" if fill else "s"


class _Document:
    def __init__(self) -> None:
        self.pdf = pydyf.PDF()
        self.fonts = EmbeddedFonts()
        self.images = pydyf.Dictionary()
        self.resources = pydyf.Dictionary({"XObject": self.images})
        self.pdf.add_object(self.resources)

    def add_page(self, scene: Scene) -> None:
        if scene.title and not self.pdf.pages["Count"]:
            self.pdf.info["Title"] = f"<feff{scene.title.encode('utf-16-be', 'replace').hex()}>"
        scale = min(1, _LONGEST_SIDE / max(scene.width, scene.height, 1))
        width, height = number(scene.width * scale), number(scene.height * scale)
        operators = [f"{scale:f} 0 0 {-scale:f} 0 {height} cm 1 J 1 j"]
        if scene.background != "#ffffff":
            operators.append(
                self._draw(Rects(np.array([[0, 0, scene.width, scene.height]]), scene.background))
            )
        operators.extend(map(self._draw, plain_shapes(scene)))
        page = {
            "Type": "/Page",
            "Parent": self.pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, width, height]),
            "Resources": self.resources.reference,
            "Contents": added(self.pdf, pydyf.Stream(operators, compress=True)),
        }
        self.pdf.add_page(pydyf.Dictionary(page))

    def finish(self) -> bytes:
        if not self.pdf.pages["Count"]:
            raise MazeError("a PDF needs at least one page")
        self.resources["Font"] = self.fonts.embed(self.pdf)
        self.pdf.info["Creator"] = pydyf.String("mazekit")
        self.pdf.write(file := io.BytesIO(), compress=True)
        return file.getvalue()

    def _draw(self, shape: Plain) -> str:
        match shape:
            case Rects():
                corners = shape.boxes.round(2)  # before subtracting, so that neighbours still touch
                boxes = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])
                return _colour(shape.fill, "rg") + spell("@ @ @ @ re\n", boxes) + "f"
            case ColourGrid():
                return self._tiles(shape)
            case Lines():
                dash = f"[{number(shape.dash)}] 0 d " if shape.dash else ""
                path = spell("@ @ m" + " @ @ l" * (shape.points.shape[1] - 1) + "\n", shape.points)
                return f"q {_paint(None, shape.stroke, shape.width)[0]}{dash}{path}S Q"
            case Polygons():
                choice, apply = _paint(shape.fill, shape.stroke, shape.width)
                return choice + spell(
                    f"@ @ m{' @ @ l' * (shape.points.shape[1] - 1)} {apply}\n", shape.points
                )
            case Circles():
                choice, apply = _paint(shape.fill, shape.stroke, shape.width)
                points = shape.centres[:, None] + _CIRCLE * shape.radius
                return choice + spell(f"@ @ m{' @ @ @ @ @ @ c' * 4} {apply}\n", points)
            case Text():
                text = shape._replace(text=fonts.drawable(shape.text, shape.bold))
                x, y = map(number, fonts.origin(text))
                font, codes = self.fonts.use(text.text, text.bold)
                setting = f"/{font} {number(text.size)} Tf 1 0 0 -1 {x} {y} Tm"
                return f"{_colour(text.fill, 'rg')}BT {setting} <{codes}> Tj ET"

    def _tiles(self, tiles: ColourGrid) -> str:
        # Some readers smooth a small bitmap whatever it asks; repeating its pixels keeps the edges sharp.
        repeat = min(16, max(1, 1024 // max(tiles.colours.shape[:2])))
        pixels = tiles.colours.repeat(repeat, axis=0).repeat(repeat, axis=1)
        image = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": pixels.shape[1],
            "Height": pixels.shape[0],
            "ColorSpace": "/DeviceRGB",
            "BitsPerComponent": 8,
            "Interpolate": "false",
        }
        name = f"I{len(self.images)}"
        stream = pydyf.Stream([pixels.tobytes()], image, compress=True)
        if tiles.photo and repeat == 1:
            from mazekit.render.writers import photos

            if photos.is_photograph(pixels):
                stream = pydyf.Stream([photos.packed(pixels, "jpeg")[1]], image | {"Filter": "/DCTDecode"})
        self.images[name] = added(self.pdf, stream)
        left, top, right, bottom = tiles.box
        matrix = " ".join(map(number, (right - left, 0, 0, top - bottom, left, bottom)))
        return f"q {matrix} cm /{name} Do Q"
