"""All that the Mazes tab says is true of the maze on show."""

import asyncio
import re
import time
from contextlib import closing

import pytest
from gui.test_maze_page import FIELD, GARDEN, choose, downloaded, figures, paste, press, solved, submit

import mazekit as mk
from mazekit.examples import example_bytes
from mazekit.formats import encode

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

SHUT = "#######\n#S.#.E#\n#######"
DIGITS = "0 1 0\n0 1 0\n0 0 0"


@pytest.fixture
def page(page):
    expect(page.locator("#maze-name")).to_have_text("Hedge")
    expect(page.locator("#result")).to_contain_text("Solved")
    return page


def open_maze(page, maze, name="test.json"):
    choose(page, name, encode(maze, "json"))
    expect(page.locator("#maze-name")).to_have_text(name)


def test_a_file_chosen_while_the_page_starts_outranks_the_example(browser, server):
    held = []

    def release(word):
        next(route for route in held if word in route.request.url + route.request.post_data).continue_()

    with closing(browser.new_page()) as page:
        # The file waits too: once it is autosaved, the page has no need to ask for the example.
        page.route(re.compile("/api/(about|read)$"), lambda route: held.append(route))
        with page.expect_request("**/api/about"):
            page.goto(server.url, wait_until="commit")
        choose(page, "shut.txt", SHUT.encode())
        release("about")
        deadline = time.monotonic() + 30
        while len(held) < 3 and time.monotonic() < deadline:
            page.wait_for_timeout(20)
        release("shut.txt")
        expect(page.locator("#result")).to_contain_text("No route")
        with page.expect_request_finished(lambda request: "hedge" in (request.post_data or "")):
            release("hedge")
        page.evaluate("fetch('/api/ping').then(reply => reply.text())")  # lets the page act on the example
        expect(page.locator("#maze-name")).to_have_text("shut.txt")


def test_play_changes_neither_the_figures_nor_the_route(page):
    maze = mk.generate((15, 21), algorithm="noise", density=0.3, seed=10)
    played = mk.solve(maze, algorithm="astar", record=True)
    open_maze(page, maze)
    with page.expect_response(lambda reply: '"astar"' in (reply.request.post_data or "")) as first:
        page.get_by_label("Algorithm").select_option("astar")
    expect(figures(page, "Cells explored")).to_have_text(str(len(played.visited)))
    with page.expect_response("**/solve") as second:
        press(page, "Play the search")
    expect(page.locator(".playback-count")).to_contain_text(f"/ {len(played.visited)}")
    assert first.value.json() == second.value.json() | {"visited": None}


def test_the_table_compares_the_searches_that_play(page):
    cube = mk.parse(example_bytes("cube"))
    astar, lee = (len(mk.solve(cube, algorithm=name, record=True).visited) for name in ("astar", "lee"))
    open_maze(page, cube)
    page.get_by_label("Algorithm").select_option("astar")
    page.get_by_label("Compare with").select_option("lee")
    expect(figures(page, "Cells explored")).to_have_text([f"{astar:,}", f"{lee:,}"])
    assert astar <= lee


def test_paste_forgets_the_options_of_the_last_text(page):
    paste(page, DIGITS, Start="2,0", Goal="2,2", **{"Wall characters": 1})
    solved(page, 2)
    paste(page, GARDEN)
    solved(page, 12)
    paste(page, GARDEN, Start="50, 50")
    expect(page.get_by_role("dialog").locator(".problem")).to_contain_text("50")
    page.locator("textarea").fill(FIELD)
    submit(page)
    solved(page, 9)


def test_a_slow_solve_shows_progress_and_cancel_ends_its_process(page, own_server, monkeypatch):
    workers, start = [], asyncio.create_subprocess_exec

    async def recording(*arguments, **options):
        workers.append(await start(*arguments, **options))
        return workers[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recording)
    page.goto(own_server().url)
    page.get_by_label("Algorithm").select_option("random")
    expect(page.locator("#result")).to_contain_text("20 random walks")
    page.get_by_label("Trials").fill("1000000000")
    expect(page.locator("#result")).to_contain_text(re.compile(r"^Solving….*[1-9] s"))
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("button", name="Play the search")).to_be_disabled()
    running = [worker for worker in workers if worker.returncode is None]
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Solve again")).to_be_focused()
    deadline = time.monotonic() + 20
    while all(worker.returncode is None for worker in running):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    press(page, "Solve again")
    expect(page.locator("#result h2")).to_have_text("Solving…")


def test_another_maze_takes_away_the_last_answer_and_error(page):
    choose(page, "torn.pdf", b"%PDF-1.4")
    expect(page.locator(".toast.error")).to_be_visible()
    page.route("**/solve", lambda _: None)  # never answered
    open_maze(page, mk.parse(GARDEN))
    assert page.locator(".toast.error").count() == 0
    assert page.locator("#result h2").inner_text() == "Solving…"


def test_nothing_says_not_running_once_the_server_is_back(page, server):
    server.stop()
    page.get_by_label("Algorithm").select_option("lee")
    choose(page, "any.pdf", b"%PDF-1.4")
    expect(page.locator("#toasts")).to_contain_text("not running")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("not running")
    expect(page.locator("#result")).to_contain_text("not running")
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    assert "not running" not in page.locator("#toasts").inner_text()
    expect(page.get_by_role("button", name="json")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("not running")


@pytest.mark.parametrize(("start", "goal", "link"), [(0, 1, "trampoline"), (1, 0, "trapdoor")])
def test_no_route_between_levels_says_what_to_add_and_adds_it(page, start, goal, link):
    exits, blocked = [[[0, 0, 0]]] * 2, [[[0, 1, 0]]] * 2
    open_maze(page, mk.Maze(exits=exits, blocked=blocked, start=(start, 0, 0), goals=[(goal, 0, 2)]))
    expect(page.locator("#result")).to_contain_text(f"Add a {link} at")
    expect(page.locator("#result")).to_contain_text("Remove the block at")
    press(page, "Open the way")
    solved(page, 3)
    press(page, "Undo")
    expect(page.locator("#result h2")).to_have_text("No route")


def test_save_refuses_a_route_that_there_is_not(page):
    paste(page, SHUT)
    expect(page.locator("#result h2")).to_have_text("No route")
    press(page, "Save")
    page.get_by_role("button", name="SVG").click()
    expect(page.get_by_role("dialog")).to_contain_text("has no route, so nothing was saved")
    assert "Saved" not in page.locator("#toasts").inner_text()
    page.get_by_label("Show the route").uncheck()
    with page.expect_download() as caught:
        page.get_by_role("button", name="SVG").click()
    assert caught.value.suggested_filename == "pasted-maze.svg"


def test_a_second_algorithm_that_does_not_suit_leaves_the_first(page):
    page.get_by_label("Allow diagonal moves").check()
    page.get_by_label("Compare with").select_option("jps")
    page.get_by_label("Allow diagonal moves").uncheck()
    expect(page.locator("#result")).to_contain_text("Jump points needs")
    solved(page, mk.solve(mk.parse(example_bytes("hedge"))).moves)


@pytest.mark.parametrize("algorithm", ["greedy", "bidirectional", "wall", "tremaux", "deadend"])
def test_the_algorithms_of_a_first_course_play(page, algorithm):
    found = mk.solve(mk.parse(example_bytes("hedge")), algorithm=algorithm, record=True)
    page.get_by_label("Algorithm").select_option(algorithm)
    expect(figures(page, "Cells explored")).to_have_text(str(found.explored))
    press(page, "Play the search")
    expect(page.locator(".playback-count")).to_contain_text(f"/ {found.explored}")


def test_a_wall_follower_that_comes_back_is_undecided(page):
    open_maze(page, mk.Maze(shape=(5, 5), start=(0, 0), goals=[(2, 2)]))
    page.get_by_label("Algorithm").select_option("wall")
    expect(page.locator("#result h2")).to_have_text("Undecided")
    expect(page.get_by_label("Go as near as possible")).to_be_hidden()
    press(page, "Play the search")
    expect(page.locator(".playback-count")).to_contain_text("/ 16")


def test_only_the_algorithms_that_suit_are_offered(page):
    for maze, unsuited in [
        (mk.Maze(shape=(2, 2, 2)), ["Jump points", "Wall follower"]),
        (mk.Maze(exits=[[8, 0]]), ["Jump points", "Wall follower", "Trémaux"]),
        (mk.generate(4, tiling="round", seed=1), ["Jump points"]),
        (mk.Maze(shape=(2, 2), diagonal=True), []),
        (mk.generate((6, 6), tiling="weave", seed=1), ["Jump points"]),
    ]:
        open_maze(page, maze)
        expect(page.get_by_label("Algorithm").locator("option[hidden]")).to_have_text(unsuited)


def test_it_says_which_goal_was_reached(page):
    open_maze(page, mk.Maze(shape=(3, 9), start=(0, 0), goals=[(0, 8), (2, 1)]))
    expect(page.locator("#result")).to_contain_text("Of the 2 goals, it reaches the one at row 2, column 1.")


def test_ctrl_v_opens_text_and_offers_to_mend_it(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", GARDEN)
    page.keyboard.press("Control+v")
    solved(page, 12)
    page.evaluate("text => navigator.clipboard.writeText(text)", DIGITS)
    page.keyboard.press("Control+v")
    expect(page.locator("textarea")).to_have_value(DIGITS)


def test_micromouse_files_are_offered_and_named_after_the_maze(page):
    walls = mk.generate((16, 16), seed=1)
    open_maze(page, walls, "Club final.json")
    press(page, "Save")
    expect(page.get_by_role("button", name=".maz")).to_contain_text("Loses your start and goals")
    press(page, "Close")
    for suffix in (".maz", ".num"):
        file = downloaded(page, re.escape(suffix))
        assert file.suggested_filename == f"club-final{suffix}"
        reopened = mk.read(file.path()).replace(start=walls.start, goals=walls.goals)
        assert mk.solve(reopened).path.tolist() == mk.solve(walls).path.tolist()
    assert file.path().read_text().count("\n") == 256
