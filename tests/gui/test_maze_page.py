"""The Mazes tab in a real browser, used as a student would."""

import re

import pytest

import mazekit as mk
from mazekit.examples import example_bytes

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

GARDEN = "#########\n#S..#...#\n###.#.#.#\n#.....#E#\n#########"
LEVELS = "*****\n*..#*\n*****\n-----\n*****\n*#.!*\n*****\n-----\n*****\n*!...\n*****\n-----"
FIELD = "S.....\n......\n..#...\n......\n.....E"
HEDGE_MOVES = 102

# Browsers hold records like this one, so it must always open. Never edit it; add the next version's.
VERSION_1 = {
    "version": 1,
    "name": "Homework",
    "search": {"algorithm": "dijkstra", "rival": "", "trials": "20", "seed": "1"},
    "maze": {
        "version": 1,
        "shape": [2, 3],
        "blocked": "AAEAAAAA",
        "exits": None,
        "costs": None,
        "move_costs": None,
        "start": [0, 0],
        "goals": [[0, 2]],
        "diagonal": False,
        "paths": [],
    },
}


@pytest.fixture
def page(page):
    solved(page, HEDGE_MOVES)
    return page


def solved(page, moves):
    expect(page.locator("#result h2")).to_have_text(f"Solved in {moves} moves")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def submit(page, **fields):
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label, exact=True).fill(str(value))
    dialog.locator(".primary").click()


def paste(page, text, **fields):
    press(page, "Paste")
    page.locator("textarea").fill(text)
    if fields:
        page.get_by_text("Size, start and walls").click()
    submit(page, **fields)


def figures(page, name):
    return page.locator("#side tr", has=page.get_by_role("rowheader", name=name, exact=True)).locator("td")


def downloaded(page, name):
    press(page, "Save")
    with page.expect_download() as caught:
        page.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{name}")).click()
    return caught.value


def choose(page, name, data):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_it_opens_on_an_example_that_is_analysed_and_announced(page):
    expect(figures(page, "Dead ends")).to_have_text(
        str(mk.analyze(mk.parse(example_bytes("hedge"))).dead_ends)
    )
    expect(page.locator("#announcer")).to_contain_text(f"Solved in {HEDGE_MOVES} moves")
    press(page, "Examples")
    page.get_by_role("button", name="Tower").click()
    solved(page, mk.solve(mk.parse(example_bytes("tower"))).moves)


def test_undoing_an_opened_maze_brings_back_the_last_and_its_name(page):
    paste(page, GARDEN)
    solved(page, 12)
    page.keyboard.press("Control+z")
    solved(page, HEDGE_MOVES)
    expect(page.locator("#maze-name")).to_have_text("Hedge")


def test_three_pasted_levels_and_the_best_of_n(page):
    paste(page, LEVELS, Levels=3, Rows=3, Columns=5, Start="0, 1, 1")
    solved(page, 9)
    page.get_by_label("Algorithm").select_option("random")
    page.get_by_label("Trials").fill("7")
    expect(page.locator("#result")).to_contain_text("best of 7 random walks")
    expect(figures(page, "Worst walk, moves")).to_have_text("9")


def test_best_and_worst_beside_another_algorithm(page):
    paste(page, FIELD)
    page.get_by_label("Compare with").select_option("random")
    page.get_by_label("Trials").fill("3")
    page.locator("#search").get_by_label("Seed").fill("5")
    walks = mk.solve(mk.parse(FIELD), algorithm="random", trials=3, seed=5)
    expect(figures(page, "Moves")).to_have_text(["9", str(walks.moves)])
    expect(figures(page, "Worst walk, moves")).to_have_text(["–", str(walks.worst.moves)])


def test_a_reading_error_points_at_its_line_and_keeps_the_text(page):
    text = "2 3 4\n0 1 1\n****\n*.#*\n****\n----\n****\n*!.\n****\n----"
    choose(page, "broken.txt", text.encode())
    expect(page.locator(".problem")).to_contain_text("Line 8: *!.")
    box = page.locator("textarea")
    expect(box).to_have_value(text)
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "*!."
    page.keyboard.type("*!..")
    submit(page)
    solved(page, 3)


def test_an_algorithm_that_does_not_fit_names_another_from_the_menu(page):
    page.get_by_label("Allow diagonal moves").check()
    page.get_by_label("Algorithm").select_option("jps")
    page.get_by_label("Allow diagonal moves").uncheck()
    expect(page.locator("#result p")).to_have_text(re.compile(r"^Jump points needs .*; use A\*\.$"))


def test_a_warning_goes_with_its_maze(page):
    choose(page, "mouse.num", b"".join(b"%d %d 1 1 1 1\n" % (x, y) for x in range(4) for y in range(4)))
    expect(page.locator(".toast.warning")).to_be_visible()
    press(page, "Undo")
    assert page.locator(".toast.warning").count() == 0


def test_digits_ask_which_is_the_wall(page):
    paste(page, "0 1 0\n0 1 0\n0 0 0")
    expect(page.locator(".problem")).to_contain_text("Wall characters")
    submit(page, **{"Wall characters": 1, "Start": "0,0", "Goal": "0,2"})
    solved(page, 6)


def test_a_dropped_maze_with_no_route_says_what_to_remove(page):
    page.evaluate(
        """text => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "shut.txt"));
          document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        "#######\n#S.#.E#\n#######",
    )
    expect(page.locator("#result")).to_contain_text(re.compile("No route.*2 shaded cells.*row 1, column 3"))


def test_generating_and_the_size_limit(page):
    press(page, "New")
    submit(page, Rows=5000, Columns=5000)
    expect(page.locator(".problem")).to_contain_text("this page holds at most")
    submit(page, Rows=8, Columns=9, Seed=3)
    solved(page, mk.solve(mk.generate((8, 9), seed=3)).moves)


def test_saving_and_exporting(page):
    assert mk.read(downloaded(page, "ascii").path()) == mk.parse(example_bytes("hedge"))
    for kind, signature in {"PNG": b"\x89PNG", "PDF": b"%PDF", "SVG": b"<svg"}.items():
        picture = downloaded(page, kind)
        assert picture.suggested_filename == f"hedge.{kind.lower()}"
        assert signature in picture.path().read_bytes()[:100]
    assert b"#2f80de" in picture.path().read_bytes()  # the route


def test_work_survives_a_reload(page):
    paste(page, GARDEN)
    page.get_by_label("Algorithm").select_option("lee")
    expect(page.locator("#result")).to_contain_text("Lee")
    press(page, "Dark theme")
    page.reload()
    solved(page, 12)
    expect(page.get_by_label("Algorithm")).to_have_value("lee")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_version_1_autosave_opens_and_an_unknown_one_is_kept(page):
    store = "async record => (await import('/storage.js')).save('maze', record)"
    page.evaluate(store, VERSION_1)
    page.reload()
    solved(page, 4)
    expect(page.locator("#maze-name")).to_have_text("Homework")
    expect(page.get_by_label("Algorithm")).to_have_value("dijkstra")
    page.evaluate(store, {"version": 99})
    page.reload()
    solved(page, HEDGE_MOVES)
    assert page.evaluate("async () => (await import('/storage.js')).load('maze-unread')") == {"version": 99}


def test_work_survives_a_stopped_server(page, server):
    paste(page, FIELD)
    solved(page, 9)
    server.stop()
    page.get_by_label("Allow diagonal moves").check()
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    moves = mk.solve(mk.parse(FIELD), diagonal=True).moves
    solved(page, moves)
    expect(page.locator("#offline")).to_be_hidden()
    page.reload()
    solved(page, moves)


def hold_back(page, call):
    """Make the next reply to a call wait for `release()`, too far along to be aborted."""
    page.evaluate(
        """call => {
          const real = window.fetch;
          window.fetch = async (url, options) => {
            if (!url.endsWith(call)) return real(url, options);
            window.fetch = real;
            const reply = await (await real(url, {...options, signal: null})).json();
            await new Promise(resolve => window.held = resolve);
            return {ok: true, json: async () => reply};
          };
          // What the page does with the reply is over before the next task.
          window.release = () => new Promise(done => { window.held(); setTimeout(done); });
        }""",
        call,
    )


def test_a_late_answer_does_not_replace_a_newer_one(page):
    hold_back(page, "solve")
    paste(page, GARDEN)
    page.wait_for_function("() => Boolean(window.held)")
    paste(page, FIELD)
    solved(page, 9)
    page.evaluate("() => window.release()")
    assert page.locator("#result h2").inner_text() == "Solved in 9 moves"


def test_a_slow_file_does_not_replace_a_newer_edit(page):
    hold_back(page, "read")
    choose(page, "garden.txt", GARDEN.encode())
    page.wait_for_function("() => Boolean(window.held)")
    page.get_by_label("Allow diagonal moves").check()
    page.evaluate("() => window.release()")
    assert page.locator("#maze-name").inner_text() == "Hedge"
    expect(page.locator("#toasts")).to_contain_text("garden.txt was not opened")


def test_the_keyboard_and_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.get_by_label("Compare with").select_option("dfs")
    expect(figures(page, "Moves")).to_have_count(2)
    player = page.locator(".playback").bounding_box()
    assert player["y"] + player["height"] <= page.locator("#side").bounding_box()["y"]
    page.get_by_role("button", name="Paste").press("Enter")
    page.keyboard.type(GARDEN)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Paste")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("textarea")).to_have_value(GARDEN)
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Mazes").press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Lazors")).to_be_visible()


def test_an_empty_grid_has_no_way_between_its_levels(page):
    press(page, "New")
    page.get_by_label("Kind", exact=True).select_option(label="Empty grid: draw your own")
    submit(page, Levels=2, Rows=3, Columns=3)
    expect(page.locator("#result")).to_contain_text(re.compile("No route.*9 shaded cells"))
