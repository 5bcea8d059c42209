"""Pages to print, measured in the PDF."""

import numpy as np
import pypdfium2 as pdfium
import pytest
import reportlab
from pdf_measures import assert_printable, measure
from scipy import ndimage

import mazekit as mk
from mazekit.examples import example_bytes
from mazekit.render.printing.fitting import fitted
from mazekit.render.printing.pages import encode_pages, page
from mazekit.render.printing.paper import Paper
from mazekit.render.printing.settings import Print

MM = 72 / 25.4
VERA = f"{reportlab.__path__[0]}/fonts/Vera.ttf"
SMALL = mk.generate((8, 6), seed=1)
TILINGS = {"square": (40, 28), "hex": (30, 24), "triangle": (24, 40), "round": 16, "weave": (30, 22)}


@pytest.fixture
def printed(tmp_path):
    def draw(maze=SMALL, **options):
        mk.draw(maze, tmp_path / "page.pdf", **options)
        return (tmp_path / "page.pdf").read_bytes()

    return draw


def dark(pdf, number):
    return pdfium.PdfDocument(pdf)[number].render(scale=2, grayscale=True).to_numpy().squeeze() < 128


def assert_within(found, left, right, top):
    for (width, height), inked in zip(found.sizes, found.inked, strict=True):
        gaps = np.array([inked[0], width - inked[2], inked[1], height - inked[3]])
        assert (gaps >= np.array([left, right, top, top]) - 1).all()


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("A3", (297 * MM, 420 * MM)),
        ("letter", (612, 792)),
        ("8x10in", (576, 720)),
        ("10in x 8in", (720, 576)),
        ("148x210mm", (148 * MM, 210 * MM)),
        ("14,8 × 21 cm", (148 * MM, 210 * MM)),
    ],
)
def test_the_page_is_the_paper(printed, paper, size):
    assert measure(printed(paper=paper)).sizes == [pytest.approx(size, abs=0.01)]


def test_only_named_paper_is_turned_for_a_wide_maze(printed):
    wide = mk.generate((5, 20), seed=1)
    assert measure(printed(wide, paper="letter")).sizes == [(792, 612)]
    assert measure(printed(wide, paper="8.5x11in")).sizes == [(612, 792)]


@pytest.mark.parametrize("ink", ["colour", "black"])
@pytest.mark.parametrize("tiling", TILINGS)
def test_a_fine_maze_of_any_tiling_keeps_the_rules_of_a_press(printed, tiling, ink):
    maze = mk.solve(mk.generate(TILINGS[tiling], tiling=tiling, seed=2))
    found = measure(printed(maze, paper="3.5x5in", margin="0.5in", ink=ink, title="Fine"))
    assert_printable(found)
    assert_within(found, 36, 36, 36)
    assert (found.colours <= {"#000000", "#ffffff"}) == (ink == "black")
    assert "#000000" in found.colours


@pytest.mark.parametrize("name", ["tower", "cube", "tolls", "marsh", "hedge"])
def test_legends_and_labels_keep_the_rules_too(printed, name):
    found = measure(printed(mk.parse(example_bytes(name)), paper="a6", margin="30pt", answer_key=True))
    assert_printable(found)
    assert_within(found, 30, 30, 30)


def test_the_measures_catch_a_picture_that_breaks_the_rules():
    from mazekit.render.scene.shapes import Rects, Scene, Text
    from mazekit.render.writers.pdf import encode

    shapes = [Rects(np.array([[5, 5, 50, 5.5]]), "#102030"), Text(5, 30, "small", 5)]
    found = measure(encode(Scene(99, 99, shapes)))
    assert (found.thinnest_line, found.smallest_text, found.colours) == (0.5, 5, {"#102030", "#000000"})


def test_the_key_adds_only_a_route_which_in_black_is_dashes_clear_of_the_walls(printed):
    pdf = printed(paper="a6", ink="black", answer_key=True)
    puzzle, key = (dark(pdf, number)[:-90] for number in (0, 1))  # without the foot
    assert not (puzzle & ~key).any()
    assert ndimage.label(key)[1] - ndimage.label(puzzle)[1] > len(mk.solve(SMALL).path)
    assert ["Answer key" in text for text in measure(pdf).texts] == [False, True]


def test_a_solution_is_shown_only_on_the_key(printed):
    assert printed(mk.solve(SMALL), answer_key=True) == printed(answer_key=True)


@pytest.mark.parametrize("tiling", ["square", "hex"])
@pytest.mark.parametrize(("typed", "points"), [("1mm", MM), ("0.3pt", 0.3)])
def test_walls_are_as_wide_as_asked(printed, tiling, typed, points):
    found = measure(printed(mk.generate((6, 6), tiling=tiling, seed=1), wall_width=typed))
    assert found.thinnest_line == pytest.approx(points, abs=0.025)


def test_a_cell_size_is_kept(printed):
    columns = np.flatnonzero(
        dark(printed(paper="a4", cell=20, wall_width="1pt", credit=False), 0).any(axis=0)
    )
    assert np.ptp(columns) / 2 == pytest.approx(6 * 20 + 1, abs=1)


def test_a_sheet_bleeds_on_every_edge(printed):
    found = measure(printed(paper="8x10in", bleed="0.125in", margin="1in"))
    assert (found.sizes, found.trims) == ([(594, 738)], [(9, 9, 585, 729)])
    assert_within(found, 81, 81, 81)


def test_a_bound_page_has_a_gutter_and_no_bleed_at_the_spine():
    printing = Print.of("8x10in", margin="0.5in", bleed="0.125in")
    maze = mk.generate((10, 20), seed=1)
    pages = [page(fitted(maze, printing.paper.box(n, 200), printing), printing, number=n) for n in (1, 2)]
    found = measure(encode_pages(pages, printing))
    assert found.sizes == [(585, 738)] * 2
    assert found.trims == [(0, 9, 576, 729), (9, 9, 585, 729)]
    assert np.allclose([box[::2] for box in found.inked], [(54, 540), (45, 531)], atol=2)


@pytest.mark.parametrize(
    ("pages", "inches"), [(150, 0.375), (151, 0.5), (300, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)]
)
def test_the_inner_margin_grows_with_the_book(pages, inches):
    assert Paper.parse("6x9in", margin="0").box(1, pages).x == 72 * inches


def test_no_credit_leaves_no_trace(printed):
    assert "mazekit" in measure(printed(paper="a4")).texts[0]
    pdf = printed(credit=False, title="Mine")
    assert measure(pdf).texts == ["Mine"]
    assert b"mazekit" not in pdf.lower()


def test_a_users_font_sets_all_the_text(printed):
    found = measure(printed(mk.parse(example_bytes("tower")), font=VERA, title="Zoë (1) \\ <b>"))
    assert [("Vera" in name, embedded) for name, embedded in found.fonts.items()] == [(True, True)]
    assert "Zoë (1) \\ <b>" in found.texts[0]


@pytest.mark.parametrize("kept", [0, 10, 300, 30_000])
def test_a_damaged_font_is_refused(printed, tmp_path, kept):
    with open(VERA, "rb") as font:
        (tmp_path / "cut.ttf").write_bytes(font.read(kept))
    with pytest.raises(mk.MazeError, match=r"cannot embed the font .*cut\.ttf"):
        printed(font=tmp_path / "cut.ttf")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "8x10"}, "with a unit"),
        ({"paper": "a11"}, "or one of a0"),
        ({"paper": "1x900in"}, "from 2in to 200in"),
        ({"margin": 10}, "length with a unit"),
        ({"margin": "-1mm"}, "length with a unit"),
        ({"margin": "4in"}, "leaves too little"),
        ({"bleed": "3in"}, "at most 1in"),
        ({"wall_width": "0"}, "at least 0.1pt"),
        ({"wall_width": "90in"}, "would choke"),
        ({"ink": "red"}, "colour, black"),
        ({"ink": "black", "heat": True, "legend": False, "isometric": True}, "cannot show the shading"),
        ({"credit": "no"}, "True or False"),
        ({"font": "absent.ttf"}, "no font file absent.ttf"),
        ({"font": VERA, "title": "Жук"}, r"Vera.ttf lacks Ж \(U\+0416\)"),
        ({"title": "迷路"}, "built-in font lacks 迷"),
        ({"title": "long " * 99}, "too long"),
        ({"cell": 200}, "does not fit"),
        ({"cell": "big"}, "whole number"),
        ({"maze": mk.generate((200, 200), seed=1)}, "200x200 maze does not fit .* 210x297mm"),
        ({"maze": mk.parse(b"2 1 3\n0 1 0\n"), "answer_key": True}, "no route"),
        ({"maze": mk.parse(example_bytes("tolls")), "ink": "black", "legend": False}, "shading"),
    ],
)
def test_what_cannot_be_printed_gets_a_message_and_no_file(printed, tmp_path, options, message):
    with pytest.raises(mk.MazeError, match=message):
        printed(**{"paper": "a4", **options})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle", "weave"])
def test_the_arrows_of_a_fine_maze_are_large_and_hide_no_wall(printed, tiling):
    maze = mk.generate(50, tiling=tiling, outline="heart", ends="farthest", seed=3)
    pdf = printed(maze, paper="a6", credit=False)
    red, green, _ = pdfium.PdfDocument(pdf)[0].render(scale=4).to_numpy()[..., 2::-1].astype(int).T
    for colour in (green - red > 80, red - green > 80):
        patches, _ = ndimage.label(colour)
        arrow = patches == np.bincount(patches[colour]).argmax()
        assert np.ptp(np.argwhere(arrow), axis=0).max() > 4 * 1.8 * MM  # longer than a cell, even in a notch
        assert not (ndimage.binary_dilation(arrow, iterations=2) & (red + green < 100)).any()
