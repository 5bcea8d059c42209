"""Work that an earlier release's page left in the browser comes back whole."""

import json
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright").expect

RELEASE = Path(__file__).parent.parent / "released" / "44953a0"

BLANK = '<link rel="icon" href="data:,">'
FORGET = "name => new Promise(resolve => indexedDB.deleteDatabase(name).onsuccess = () => resolve())"
# Straight into IndexedDB, not through the page's code, so that a renamed database or store is noticed.
STORE = """({database, version, store, records}) => new Promise((resolve, reject) => {
  const request = indexedDB.open(database, version);
  request.onupgradeneeded = () => {
    const created = request.result.createObjectStore(store);
    for (const [key, record] of Object.entries(records)) created.put(record, key);
  };
  request.onsuccess = () => resolve(request.result.close());
  request.onerror = () => reject(request.error);
})"""


@pytest.fixture
def revisit(page, server):
    """Opens the page in a browser that holds only a stored autosave, and returns that autosave's records."""

    def open_with(name):
        autosave = json.loads((RELEASE / name).read_text())
        expect(page.locator("#result h2")).to_contain_text("Solved")
        # An empty page of the same origin, where nothing saves over the records.
        page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=BLANK))
        page.goto(server.url.rstrip("/") + "/blank")
        page.evaluate(FORGET, autosave["database"])
        page.evaluate(STORE, autosave)
        page.goto(server.url)
        return autosave["records"]

    return open_with


def is_solving(request, shape):
    return request.url.endswith("/api/solve") and request.post_data_json["maze"]["shape"] == shape


def test_the_maze_comes_back(page, revisit):
    with page.expect_request(lambda request: is_solving(request, [6, 6])) as solving:
        saved = revisit("autosave.json")["maze"]
    assert saved["maze"].items() <= solving.value.post_data_json["maze"].items()
    expect(page.locator("#result h2")).to_have_text("Solved in 16 moves")
    expect(page.locator("#maze-name")).to_have_text("Tolls")
    for note in saved["notes"]:
        expect(page.locator("#mazes")).to_contain_text(note, ignore_case=True)


def test_the_picture_and_the_search_settings_come_back(page, revisit):
    with page.expect_request(lambda request: is_solving(request, [7, 9])) as solving:
        saved = revisit("autosave-picture.json")["maze"]
    assert saved["maze"].items() <= solving.value.post_data_json["maze"].items()
    expect(page.locator("#result h2")).to_have_text("Solved in 28 moves")
    expect(page.locator("#picture-switch")).to_be_visible()
    expect(page.get_by_label("Algorithm")).to_have_value("lee")


def test_the_lazors_game_comes_back(page, revisit):
    with page.expect_request("**/api/lazors/trace") as tracing:
        game = revisit("autosave.json")["lazors"]["game"]
        expect(page.locator("#result h2")).to_have_text("Solved in 16 moves")
        page.get_by_role("tab", name="Lazors").click()
    assert game.items() <= tracing.value.post_data_json.items()
    expect(page.locator(".lazors-status")).to_contain_text("of 4 targets lit")
