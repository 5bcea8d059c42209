import io
import re
import sys
from pathlib import Path

import pypdfium2
import pytest

import mazekit as mk
from mazekit.analysis.difficulty import score
from mazekit.books import pages, puzzles
from mazekit.books.layout import largest_size
from mazekit.books.styles import Mix
from mazekit.cli.progress import progress
from mazekit.generators.table import PERFECT_ALGORITHMS
from mazekit.render.printing.paper import Paper


def page_texts(file="b.pdf"):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(Path(file).read_bytes())]


@pytest.mark.parametrize("per_page", "1246")
def test_cross_references_lead_to_the_right_pages(mazekit, per_page):
    result = mazekit("book", "--count", "7", "--per-page", per_page, "--seed", "1", "-o", "b.pdf")
    texts = page_texts()
    assert result == (0, f"Saved b.pdf: 7 mazes, {len(texts)} pages, seed 1\n", "")
    mazes, answers = (
        {
            int(number): (page, int(target))
            for page, text in enumerate(texts, 1)
            for number, target in re.findall(rf"{this} (\d+)\s+{other} on page (\d+)", text)
        }
        for this, other in (("Maze", "Answer"), ("Answer", "Maze"))
    )
    assert list(mazes) == list(answers) == list(range(1, 8))
    assert all(mazes[number] == answers[number][::-1] for number in mazes)
    contents = re.findall(r"Mazes? (\d)(?:–\d)?\s+(\d+)", texts[1])
    assert len(contents) == 5 and all(mazes[int(first)][0] == int(page) for first, page in contents)
    assert re.search(rf"Answers\s+{answers[1][0]}\b", texts[1])


def chosen(sizes, algorithm, seed):
    return [
        each.maze() for each in puzzles.Chooser(seed).choose(sizes, Mix(algorithm=(algorithm,)), (40, 40))
    ]


@pytest.mark.parametrize("algorithm", PERFECT_ALGORITHMS)
@pytest.mark.parametrize("sizes", [puzzles.rising_sizes(8, (20, 14), 15), [(6, 6)] * 15])
def test_difficulty_rises_and_no_two_are_alike(algorithm, sizes):
    mazes = chosen(sizes, algorithm, 3)
    scores = [score(maze) for maze in mazes]
    assert [maze.shape for maze in mazes] == sizes
    assert scores == sorted(scores) and scores[0] < scores[-1]
    assert len({maze.exits.tobytes() for maze in mazes}) == len(sizes)


def test_every_maze_that_exists_can_be_had():
    assert len({maze.exits.tobytes() for maze in chosen([(2, 3)] * 15, "wilson", 0)}) == 15


def test_a_seed_keeps_its_mazes(mazekit):
    mazekit("book", "--count", "3", "--per-page", "4", "--seed", "7", "--save-mazes", "m", "-o", "b.pdf")
    released = [
        ((11, 8), 7683541662140234570),
        ((20, 14), 18074908399882072321),
        ((31, 21), 1577689769020683043),
    ]
    saved = [mk.read(file) for file in sorted(Path("m").iterdir())]
    assert saved == [mk.generate(size, seed=seed) for size, seed in released]


@pytest.mark.parametrize(
    ("paper", "sizes"),
    [("a4", [(56, 38), (27, 43), (31, 21), (18, 21)]), ("letter", [(52, 40), (25, 44), (28, 22), (16, 22)])],
)
def test_the_last_size_is_as_released(paper, sizes):
    assert [largest_size(Paper.parse(paper), per_page) for per_page in (1, 2, 4, 6)] == sizes


def test_each_answer_is_its_own_puzzle_solved(mazekit, monkeypatch):
    drawn, fitted = [], pages.fitted
    for name in ("fitted", "miniature"):
        monkeypatch.setattr(pages, name, lambda *given: drawn.append(given[::3]) or fitted(*given))
    mazekit("book", "--count", "3", "--size", "6x6", "-o", "b.pdf")
    for (maze, *hidden), (answer, path) in zip(drawn[:3], drawn[3:], strict=True):
        assert maze == answer and not hidden
        assert path[[0, -1]].tolist() == [[0, 0], [5, 5]]


def test_the_seed_shown_makes_the_same_book(mazekit):
    title = "Zoë's <Mazes> & (More)"
    options = ("book", "--count", "2", "--size", "5x5", "--paper", "Letter", "--title", title)
    seed = mazekit(*options, "-o", "a.pdf").out.split()[-1]
    mazekit(*options, "--seed", seed, "-o", "b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert all(title in " ".join(text.split()) for text in page_texts()[:3])
    assert pypdfium2.PdfDocument(Path("b.pdf").read_bytes())[0].get_size() == (612, 792)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--count 5 --size 2x2 --algorithm wilson", "only 4 different 2x2 mazes"),
        ("--count 0", "from 1 to 2,000"),
        ("--size 0x3", "at least 2x2"),
        ("--size 3x9x9", "flat"),
        ("--size 900x900", "too fine to print"),
        ("--size 9x9..6x6", "put the smaller first"),
        ("--size 6x6..900x900", "too fine to print"),
        ("--tiling hexx", "did you mean hex?"),
        ("--tiling hex --algorithm division", "division is for the tiling square"),
        ("--tiling square,hex --outline hexagon", "square goes with none"),
        ("--tiling round --outline heart", "heart is for the tiling square"),
        ("--outline heart,hexagon", "is for the tiling hex or triangle"),
        ("--outline lost.png", "lost.png: no such file"),
        ("--size 2x2 --count 9 --algorithm prim,wilson", "too few different"),
        ("--per-page 5", "'6'"),
        ("--algorithm noise", "wilson"),
        ("--title 迷路", "迷 (U+8FF7)"),
        ("--title=", "empty"),
        ("--title " + "w" * 99, "too long"),
        ("-o b.png", "must end in .pdf"),
        ("-o no/b.pdf", "folder does not exist"),
    ],
)
def test_refusals_leave_no_file(mazekit, options, message):
    before = set(Path().iterdir())
    result = mazekit("book", "-o", "b.pdf", *options.split())
    assert (result.status, result.out) == (2, "") and message in result.err
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    with progress() as show:
        show("[bold]Work", 3, 7)
    assert (
        ("[bold]Work" in stream.getvalue() and "3/7" in stream.getvalue())
        if terminal
        else not stream.getvalue()
    )
