"""Write scenes as the pages of a vector PDF, with ReportLab.

ReportLab builds the file, and embeds the images and the letters that are used. Its invariant mode leaves out
the time of writing, so the same scenes always give the same bytes.
"""

from __future__ import annotations

import io
from collections.abc import Iterable
from threading import Lock

import numpy as np
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from mazekit.errors import MazeError
from mazekit.render.scene import fonts
from mazekit.render.scene.flattening import arc_pieces, by_colour, number, plain_shapes, spell
from mazekit.render.scene.palette import rgb
from mazekit.render.scene.shapes import (
    Circles,
    ColourGrid,
    Lines,
    Mosaic,
    Polygons,
    Rects,
    Scene,
    Strokes,
    Text,
)
from mazekit.render.writers import photos

_LONGEST_SIDE = 14_400  # points; readers crop a bigger page, so a bigger scene is shrunk to fit
_K = 0.5523  # four Bézier curves with handles this long make a circle
_QUARTER = np.array([1 + _K * 1j, _K + 1j, 1j])
_CIRCLE = np.concatenate([[1], *(_QUARTER * 1j**turn for turn in range(4))]).view(float).reshape(-1, 2)
_WRITING = Lock()  # all documents share ReportLab's fonts and settings


def encode(scene: Scene) -> bytes:
    return encode_pages([scene])


def encode_pages(scenes: Iterable[Scene], author: str = "", creator: str = "mazekit") -> bytes:
    """A page for each scene. The first one's title is the document's."""
    with _WRITING:
        # ASCII85 makes a file a quarter bigger and is slow, and only this global turns it off.
        ascii85, rl_config.useA85 = rl_config.useA85, 0
        try:
            return _document(scenes, author, creator)
        finally:
            rl_config.useA85 = ascii85


def _document(scenes: Iterable[Scene], author: str, creator: str) -> bytes:
    # Without a first font of ours, the file would name Helvetica, which is not embedded.
    canvas = Canvas(None, invariant=1, pageCompression=1, initialFontName=_font_name(False))
    canvas.setCreator(creator)
    canvas.setAuthor(author.encode(errors="replace").decode())
    canvas.setSubject("")
    for scene in scenes:
        if canvas.getPageNumber() == 1:
            canvas.setTitle(scene.title.encode(errors="replace").decode())
        _add_page(canvas, scene)
    if canvas.getPageNumber() == 1:
        raise MazeError("a PDF needs at least one page")
    return bytes(canvas.getpdfdata())


def _add_page(canvas: Canvas, scene: Scene) -> None:
    scale = min(1, _LONGEST_SIDE / max(scene.width, scene.height, 1))
    canvas.setPageSize((scene.width * scale, scene.height * scale))
    if scene.trim:
        left, top, right, bottom = scene.trim
        canvas.setTrimBox((left, scene.height - bottom, right, scene.height - top))
    canvas.transform(scale, 0, 0, -scale, 0, scene.height * scale)  # a PDF's y grows upwards
    canvas.setLineCap(1)  # round
    canvas.setLineJoin(1)
    if scene.background != "#ffffff":
        canvas.addLiteral(_operators(Rects(np.array([[0, 0, scene.width, scene.height]]), scene.background)))
    for shape in plain_shapes(scene):
        if isinstance(shape, Text):
            _text(canvas, shape)
        elif isinstance(shape, ColourGrid):
            _image(canvas, shape)
        else:
            canvas.addLiteral(_operators(shape))
    canvas.showPage()


def _font_name(bold: bool, font: str | None = None) -> str:
    registerFont(face := fonts.typeface(bold, font))
    return str(face.fontName)


def _colour(colour: str, operator: str) -> str:
    channels = rgb(colour)
    if len(set(channels)) == 1:  # a press prints true grey with black ink alone, which keeps thin lines sharp
        channels, operator = channels[:1], operator[1]
    return " ".join([*(number(channel / 255) for channel in channels), operator, ""])


def _paint(fill: str | None, stroke: str | None, width: float) -> tuple[str, str]:
    """The operators that choose the paint, and the one that closes a path and applies it."""
    choice = _colour(fill, "rg") if fill else ""
    if not stroke:
        return choice, "f"
    return f"{choice}{_colour(stroke, 'RG')}{number(width)} w ", "b" if fill else "s"


def _operators(shape: Rects | Lines | Polygons | Strokes | Mosaic | Circles) -> str:
    """A whole array of items as PDF path operators; a ReportLab call for each would be far slower."""
    match shape:
        case Rects():
            corners = shape.boxes.round(2)  # before subtracting, so that neighbours still touch
            boxes = np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])
            return _colour(shape.fill, "rg") + spell("@ @ @ @ re\n", boxes) + "f"
        case Lines():
            dash = f"[{number(shape.dash)}] 0 d " if shape.dash else ""
            path = spell("@ @ m" + " @ @ l" * (shape.points.shape[1] - 1) + "\n", shape.points)
            return f"q {_paint(None, shape.stroke, shape.width)[0]}{dash}{path}S Q"
        case Strokes():
            path = spell("@ @ m @ @ l\n", shape.lines) + _arcs(shape)
            return f"{_paint(None, shape.stroke, shape.width)[0]}{path}S"
        case Mosaic():
            return "".join(map(_operators, by_colour(shape)))
        case Polygons():
            outline, points = " @ @ l" * (shape.points.shape[1] - 1), shape.points
        case Circles():
            outline, points = " @ @ @ @ @ @ c" * 4, shape.centres[:, None] + _CIRCLE * shape.radius
    choice, apply = _paint(shape.fill, shape.stroke, shape.width)
    return choice + spell(f"@ @ m{outline} {apply}\n", points)


def _arcs(strokes: Strokes) -> str:
    """PDF has no arcs, but a Bézier curve strays from an eighth of a circle by 4 millionths of its radius."""
    _, ends, angles = arc_pieces(strokes, np.pi / 4)
    handles = (
        (ends - strokes.middle)[..., ::-1] * [(-1, 1), (1, -1)] * np.tan(angles / 4)[:, None, None] * 4 / 3
    )
    return spell("@ @ m @ @ @ @ @ @ c\n", np.hstack([ends[:, :1], ends + handles, ends[:, 1:]]))


def _text(canvas: Canvas, text: Text) -> None:
    text = text._replace(text=fonts.drawable(text.text, text.bold, text.font))
    line = canvas.beginText()
    line.setFont(_font_name(text.bold, text.font), text.size)
    line.setTextTransform(1, 0, 0, -1, *fonts.origin(text))
    line.textOut(text.text)
    canvas.addLiteral(_colour(text.fill, "rg"))
    canvas.drawText(line)


def _image(canvas: Canvas, grid: ColourGrid) -> None:
    # Some readers smooth a small bitmap whatever it asks; repeating its pixels keeps the edges sharp.
    repeat = min(16, max(1, 1024 // max(grid.colours.shape[:2])))
    pixels = grid.colours.repeat(repeat, axis=0).repeat(repeat, axis=1)
    lossy = grid.photo and repeat == 1 and photos.is_photograph(pixels)
    image = ImageReader(io.BytesIO(photos.packed(pixels, "jpeg")[1]) if lossy else Image.fromarray(pixels))
    left, top, right, bottom = grid.box
    canvas.saveState()
    canvas.transform(right - left, 0, 0, top - bottom, left, bottom)
    canvas.drawImage(image, 0, 0, 1, 1)
    canvas.restoreState()
