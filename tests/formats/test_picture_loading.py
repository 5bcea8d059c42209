"""SVG, PDF, TIFF and Netpbm files, deep pictures, pages and frames."""

import base64
import io

import numpy as np
import pytest
from formats.painting import paint, random_tiles, saved, tiles_of
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import mazekit as mk

TILES, OTHER = random_tiles(6, 8, 1), random_tiles(5, 5, 2)


def walls(tiles):
    """Each wall as x, y, x, y, in cells."""
    places = [(row, col) for row, col in np.argwhere(tiles).tolist() if (row + col) % 2]
    return [(col // 2, row // 2, (col + 1) // 2, (row + 1) // 2) for row, col in places]


def svg(tiles=TILES, size='width="200" height="160"', more="", ink="black"):
    lines = "".join("M{} {}L{} {}".format(*wall) for wall in walls(tiles))
    box = f"-1 -1 {tiles.shape[1] // 2 + 2} {len(tiles) // 2 + 2}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" '
        f'{size} viewBox="{box}">'
        f'<path d="{lines}" stroke="{ink}" stroke-width=".12" stroke-linecap="square"/>{more}</svg>'
    )


def pdf(*pages, **options):
    canvas = Canvas(file := io.BytesIO(), **options)
    for tiles in pages:
        canvas.setLineCap(2)
        if tiles is not None:
            canvas.lines(
                [(50 + 30 * a, 700 - 30 * b, 50 + 30 * c, 700 - 30 * d) for a, b, c, d in walls(tiles)]
            )
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def shows(maze, tiles=TILES):
    return np.array_equal(tiles_of(maze), tiles[1:-1, 1:-1])


PROLOG = '\ufeff<?xml version="1.0"?>\n<!-- a maze -->\n<!DOCTYPE svg [<!ENTITY a "b">]>\n'
GREY = np.asarray(paint(TILES, 16, 2).convert("L"))
FILES = {
    "svg": svg().encode(),
    "pasted svg": svg(),
    "svg with a prolog": (PROLOG + svg()).encode(),
    "svg in millimetres": svg(size='width="210mm" height="297mm"').encode(),
    "svg with only a box": svg(size='width="100%"').encode(),
    "huge svg": svg(size='width="1.2e6" height="1e6"').encode(),
    "white svg": svg(ink="white").encode(),
    "svg with no namespace": svg().replace('xmlns="http://www.w3.org/2000/svg"', "").encode(),
    "pdf": pdf(TILES),
    "pgm": saved(Image.fromarray(GREY), "PPM"),
    "pbm": saved(Image.fromarray(GREY > 128), "PPM"),
    "plain pgm": b"P2\n# map\n%d %d\n255\n" % GREY.shape[::-1] + " ".join(map(str, GREY.ravel())).encode(),
    "tiff": saved(Image.fromarray(GREY), "TIFF", compression="tiff_lzw"),
    "float tiff": saved(Image.fromarray(GREY / np.float32(255)), "TIFF"),
    "12-bit png": saved(Image.fromarray(GREY * np.uint16(16))),
    "zeros and ones": saved(Image.fromarray(GREY // 128)),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_the_maze(name):
    maze = mk.parse(FILES[name])
    assert shows(maze)
    assert not maze.source.warnings


@pytest.mark.parametrize("name", ["svg", "pdf", "pgm", "tiff"])
def test_a_file_cut_short_is_called_so(name):
    with pytest.raises(mk.FormatError, match=f"this {name.upper()} picture is damaged"):
        mk.parse(FILES[name][: len(FILES[name]) // 2])


@pytest.mark.parametrize("suffix", ["svg", "pdf"])
def test_our_own_drawings_read_back(suffix, tmp_path):
    maze = mk.generate((9, 13), seed=3)
    mk.draw(mk.solve(maze), file := tmp_path / f"own.{suffix}", title="Solved")
    assert mk.read(file) == maze


def test_a_fine_drawing_is_drawn_larger():
    tiles = random_tiles(4, 150, 1)
    assert shows(mk.parse(svg(tiles, size="")), tiles)


def test_an_svg_uses_the_pictures_that_it_holds_and_no_others(tmp_path):
    (file := tmp_path / "cover.png").write_bytes(saved(Image.new("RGB", (9, 9))))
    cover = '<image x="-1" y="-1" width="10" height="8" {}/>'.format
    inner = base64.b64encode(svg(more=cover(f'href="{file}"')).encode()).decode()
    for link in (f'href="{file}"', f'x:href="{file}"', f'href="data:image/svg+xml;base64,{inner}"'):
        maze = mk.parse(svg(more=cover(link)))
        assert shows(maze)
        assert "left out" in maze.source.warnings[0]
    held = base64.b64encode(saved(paint(TILES, 16, 2))).decode()
    assert shows(mk.parse(svg(ink="none", more=cover(f'x:href="data:image/png;base64,{held}"'))))


def test_a_vast_pattern_is_left_out():
    tile = '<pattern id="p" width="900" height="900" patternUnits="userSpaceOnUse">'
    tile += '<path d="M0 0h1v1z"/></pattern>'
    maze = mk.parse(svg(more=tile + '<rect width="1" height="1" fill="url(#p)"/>'))
    assert shows(maze)
    assert "pattern" in maze.source.warnings[0]


def test_an_svg_loads_no_entity_and_is_not_nested_without_end(tmp_path):
    (file := tmp_path / "more.xml").write_text("<g/>")
    with pytest.raises(mk.FormatError, match="undefined entity"):
        mk.parse(f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{file}">]>' + svg(more="&e;"))
    with pytest.raises(mk.FormatError, match="nested"):
        mk.parse(svg(more="<g>" * 5000 + "</g>" * 5000))


@pytest.mark.parametrize(("kind", "noun"), [("PDF", "page"), ("TIFF", "page"), ("GIF", "frame")])
def test_a_page_is_chosen(kind, noun):
    first, second = (paint(tiles, 16, 2).resize((150, 150)) for tiles in (TILES, OTHER))
    data = pdf(TILES, OTHER) if kind == "PDF" else saved(first, kind, save_all=True, append_images=[second])
    (warning,) = mk.parse(data).source.warnings
    assert warning.startswith(f"{noun} 1 of 2 was read; choose another with --page")
    maze = mk.parse(data, page=2)
    assert shows(maze, OTHER)
    assert not maze.source.warnings
    with pytest.raises(mk.FormatError, match=f"no {noun} 3: the file has 2"):
        mk.parse(data, page=3)


def test_what_keeps_a_page_from_being_read_is_named():
    with pytest.raises(mk.FormatError, match=r"page 1 of 2 was read.*no maze"):
        mk.parse(pdf(None, TILES))
    with pytest.raises(mk.FormatError, match="password"):
        mk.parse(pdf(TILES, encrypt="open sesame"))
    with pytest.raises(mk.FormatError, match="no pages"):
        mk.parse("S.#\n#.E", page=2)
    with pytest.raises(mk.MazeError, match="whole number from 1"):
        mk.parse(pdf(TILES), page=0)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_a_mask_of_12_bits_is_that_of_8(kind, tmp_path):
    outside = np.hypot(*np.ogrid[-30:30, -30:30]) > 25
    (tmp_path / "8").write_bytes(saved(Image.fromarray(outside * np.uint8(255))))
    (tmp_path / "12").write_bytes(saved(Image.fromarray(outside * np.uint16(4095)), kind))
    assert mk.generate((12, 12), mask=tmp_path / "12", seed=1) == mk.generate(
        (12, 12), mask=tmp_path / "8", seed=1
    )
