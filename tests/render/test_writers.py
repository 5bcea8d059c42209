"""Each writer's file is read back by another library."""

import io
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageSequence

import mazekit
from mazekit import MazeError
from mazekit.render import writers
from mazekit.render.scene import fonts
from mazekit.render.scene.shapes import Circles, ColourGrid, Lines, Placed, Polygons, Rects, Scene, Text
from mazekit.render.writers import gif, pdf, png, svg

BLACK = "#000000"
TITLE = "Café <b> & (Łódź] \\ Жук Ω"
SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {
    "rects": Rects(np.array([[10, 10, 40, 30], [40, 10, 70, 60]]), "#0072b2"),
    "tiles": ColourGrid(
        (10, 10, 70, 50), np.random.default_rng(0).integers(0, 200, (2, 3, 3), dtype=np.uint8)
    ),
    "wall": Lines(np.array([[[10, 10], [70, 10], [70, 60]]]), BLACK, 4),
    "route": Lines(np.array([[[10, 10], [70, 30], [20, 60]]]), "#d55e00", 5),
    "dashes": Lines(np.array([[[10, 10], [70, 30], [20, 60]]]), BLACK, 4, dash=9),
    "polygons": Polygons(
        np.array([[[9, 9], [60, 9], [30, 60]], [[20, 20], [75, 30], [50, 70]]]), "#e69f00", BLACK, 2
    ),
    "circles": Circles(np.array([[30, 30], [45, 40]]), 18, "#009e73", BLACK, 2),
    "text": Text(40, 40, "HÉH", 36, anchor="middle", bold=True),
}


def encode(scene, suffix):
    return gif.encode([(scene, 0)]) if suffix == ".gif" else writers.encode(scene, suffix)


def labelled(text):
    return Scene(400, 40, [Text(5, 20, text, 20)], title=text)


def darkness(scene):
    return 1 - np.asarray(png.image(scene).convert("L")) / 255


@pytest.mark.parametrize("name", SHAPES)
def test_png_and_pdf_agree_across_the_seams_of_patches(name):
    scene = Scene(
        340, 340, [Placed(Scene(80, 80, [Placed(Scene(80, 80, [SHAPES[name]]), 5, 5)]), 160, 170, 2)]
    )
    ours = np.asarray(png.image(scene), float)
    page = pypdfium2.PdfDocument(pdf.encode(scene))[0]
    theirs = np.asarray(page.render(scale=4).to_pil().convert("RGB").reduce(4), float)
    assert abs(ours - theirs).sum() < 0.08 * (255 - theirs).sum()


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf", ".gif"])
def test_output_is_repeatable_and_empty_shapes_change_nothing(suffix):
    scene = Scene(80, 80, list(SHAPES.values()), title=TITLE)
    empty = [Rects(np.empty((0, 4)), BLACK), Lines(np.empty((0, 2, 2)), BLACK, 1), Text(0, 0, "", 9)]
    assert encode(scene, suffix) == encode(scene._replace(shapes=scene.shapes + empty), suffix)


@pytest.mark.parametrize("width", [0.4, 1, 2, 2.6, 7])
@pytest.mark.parametrize("y", [10, 10.3, 10.5])
def test_a_level_wall_is_crisp_and_of_even_width(width, y):
    column = darkness(Scene(40, 20, [Lines(np.array([[[5, y], [35, y]]]), BLACK, width)]))[:, 20]
    assert set(column) == {0, 1}
    assert column.sum() == max(1, round(width))


def test_a_disc_is_smooth_and_has_its_area():
    ink = darkness(Scene(60, 60, [Circles(np.array([[30.2, 29.7]]), 20, BLACK)]))
    assert len(np.unique(ink)) > 8
    assert ink.sum() == pytest.approx(np.pi * 400, rel=0.02)


def test_touching_boxes_show_no_seam():
    edges = np.arange(31) * 10 / 3
    boxes = np.column_stack([edges[:-1], np.zeros(30), edges[1:], np.full(30, 5)])
    assert darkness(Scene(100, 5, [Rects(boxes, BLACK)])).all()


def test_svg_tiles_merge_runs_within_a_row_only():
    colours = np.array([[0, 0, 255], [255, 255, 0]], np.uint8)[..., None].repeat(3, axis=2)
    root = ElementTree.fromstring(svg.encode(Scene(30, 20, [ColourGrid((0, 0, 30, 20), colours)])))
    assert {path.get("fill"): path.get("d") for path in root.iter(f"{SVG}path")} == {
        "#000000": "M0 0H20V10H0zM20 10H30V20H20z",
        "#ffffff": "M20 0H30V10H20zM0 10H20V20H0z",
    }


def test_text_comes_out_as_typed():
    scene = labelled(TITLE)
    root = ElementTree.fromstring(svg.encode(scene))
    document = pypdfium2.PdfDocument(pdf.encode(scene))
    assert root.findtext(f"{SVG}text") == root.findtext(f"{SVG}title") == TITLE
    assert document[0].get_textpage().get_text_bounded() == document.get_metadata_value("Title") == TITLE
    assert Image.open(io.BytesIO(png.encode(scene))).info["Title"] == TITLE


def test_png_has_accents_however_they_are_typed():
    assert len({png.image(labelled(letter)).tobytes() for letter in "eéèêëę"}) == 6
    assert png.image(labelled("e\u0301")) == png.image(labelled("é"))


def test_text_is_as_wide_as_measured():
    inked = np.flatnonzero(darkness(labelled(TITLE)).any(axis=0))
    assert np.ptp(inked) == pytest.approx(fonts.text_width(TITLE, 20), abs=4)


@pytest.mark.parametrize("suffix", [".png", ".pdf", ".gif"])
def test_a_missing_character_is_reported(suffix):
    with pytest.warns(UserWarning, match=r"迷 \(U\+8FF7\), U\+DC80"):
        encode(labelled("a迷\udc80"), suffix)


def test_svg_takes_any_script_but_no_control_character():
    with pytest.warns(UserWarning, match=r"U\+001B"):
        root = ElementTree.fromstring(svg.encode(labelled("迷\x1b")))
    assert root.findtext(f"{SVG}text") == "迷\ufffd"


def test_gif_keeps_each_frames_colours_and_time():
    noise = ColourGrid((0, 0, 20, 20), np.random.default_rng(0).integers(0, 255, (20, 20, 3), dtype=np.uint8))
    frames = [(Scene(40, 40, [noise], "#d55e01"), 40), (Scene(40, 40, [], "#0072b3"), 2000)]
    read = ImageSequence.Iterator(Image.open(io.BytesIO(gif.encode(iter(frames)))))
    assert [(frame.convert("RGB").getpixel((30, 30)), frame.info["duration"]) for frame in read] == [
        ((0xD5, 0x5E, 1), 40),
        ((0, 0x72, 0xB3), 2000),
    ]


def test_what_stands_still_in_a_gif_does_not_flicker():
    random = np.random.default_rng(0)
    still = ColourGrid((0, 0, 40, 40), random.integers(0, 255, (10, 10, 3), dtype=np.uint8))
    noises = [ColourGrid((40, 0, 80, 40), random.integers(0, 255, (40, 40, 3), dtype=np.uint8)) for _ in "ab"]
    film = Image.open(io.BytesIO(gif.encode((Scene(80, 40, [still, noise]), 40) for noise in noises)))
    assert film.n_frames == 2
    for frame in ImageSequence.Iterator(film):
        assert np.array_equal(np.asarray(frame.convert("RGB"))[::4, :40:4], still.colours)


def test_text_is_drawn_when_installed_under_a_folder_with_brackets(tmp_path):
    home = tmp_path / "Mazes [2026]"
    shutil.copytree(Path(mazekit.__file__).parent, home / "mazekit", ignore=shutil.ignore_patterns("*.c"))
    script = (
        "import mazekit as mk; print(mk.__file__)\n"
        "for name in 'a.png', 'a.pdf': mk.draw(mk.Maze(shape=(2, 2)), name, title='Maze')"
    )
    assert b"Mazes [2026]" in subprocess.check_output([sys.executable, "-c", script], cwd=home)
    for name in ("a.png", "a.pdf"):
        mazekit.draw(mazekit.Maze(shape=(2, 2)), tmp_path / name, title="Maze")
        assert (home / name).read_bytes() == (tmp_path / name).read_bytes()


def test_a_pdf_embeds_every_font_that_it_names():
    data = pdf.encode(Scene(80, 80, [SHAPES["text"], Text(5, 9, "plain", 9)]))
    assert len(re.findall(rb"/BaseFont", data)) == data.count(b"/FontFile2") == 2


def test_more_letters_than_one_font_subset_holds_come_out_as_typed():
    text = "".join(
        map(chr, [*range(0x100, 0x130), *range(0x391, 0x3A2), *range(0x400, 0x482), *range(0xC0, 0x100)])
    )
    page = pypdfium2.PdfDocument(pdf.encode(Scene(3000, 40, [Text(5, 20, text, 10)])))[0]
    assert page.get_textpage().get_text_bounded() == text


def test_pdfs_made_in_threads_are_as_those_made_alone():
    scenes = [labelled(TITLE[start:]) for start in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(pdf.encode, scenes))
    assert together == [pdf.encode(scene) for scene in scenes]


def test_a_programs_own_use_of_reportlab_is_left_alone():
    from reportlab import rl_config
    from reportlab.pdfbase import pdfmetrics, ttfonts

    setting, before = rl_config.useA85, pdf.encode(labelled(TITLE))
    pdfmetrics.registerFont(theirs := ttfonts.TTFont("Theirs", str(fonts.font_file(False))))
    assert pdfmetrics.getFont("Theirs") is theirs
    assert pdf.encode(labelled(TITLE)) == before and rl_config.useA85 == setting


def test_a_pdf_page_is_never_bigger_than_readers_allow():
    document = pypdfium2.PdfDocument(pdf.encode_pages([Scene(100, 200, []), Scene(28_800, 100, [])]))
    assert [page.get_size() for page in document] == [(100, 200), (14_400, 50)]


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: png.encode(Scene(10**5, 10**5, [])), "100,000 by 100,000 pixels"),
        (lambda: encode(Scene(70_000, 1, []), ".gif"), "65,535 a side"),
        (lambda: gif.encode([(Scene(1, 1, []), 9), (Scene(2, 1, []), 9)]), "one size"),
        (lambda: gif.encode([]), "at least one"),
        (lambda: pdf.encode_pages([]), "at least one"),
    ],
)
def test_refusals(write, message):
    with pytest.raises(MazeError, match=message):
        write()
