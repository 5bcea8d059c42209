"""A real server on a free loopback port, and a real Chromium to look at it."""

import json
import os
import shutil
import threading
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from mazekit.gui.server import HOST, Server, listen

PATIENCE = 30_000  # milliseconds; only a failure, or a very busy machine, waits so long
BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Every new window would load its address bar's pop-ups, which takes as long as the page itself.
    # This list replaces Playwright's own, so the last three are carried over from that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
]


class RunningServer:
    """It keeps its port when it is started again."""

    def __init__(self, **options):
        self.options, self.port, self.thread = options, 0, None
        self.start()

    def start(self):
        if self.thread and self.thread.is_alive():
            return
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        self.server = Server(listener, **self.options)
        self.url = self.server.url
        self.thread = threading.Thread(target=self.server.run_until_stopped, daemon=True)
        self.thread.start()
        while not self.server.started and self.thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join(20)
        assert not self.thread.is_alive()

    def send(self, method, path, body=None, headers=None):
        """An open connection, whose reply is still to be read."""
        connection = HTTPConnection(HOST, self.port, timeout=30)
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, body, {"Content-Type": "application/json"} | (headers or {}))
        return connection

    def request(self, *arguments, **options):
        with closing(self.send(*arguments, **options)) as connection:
            response = connection.getresponse()
            response.body = response.read()
            return response

    def call(self, call, /, expect=200, **body):
        response = self.request("POST", f"/api/{call}", body)
        assert response.status == expect, response.body
        return json.loads(response.body)


@pytest.fixture(scope="session")
def shared_server():
    running = RunningServer()
    yield running
    running.stop()


@pytest.fixture
def server(shared_server):
    shared_server.start()  # the last test may have stopped it
    return shared_server


@pytest.fixture
def own_server():
    """Starts servers with other options."""
    started = []
    yield lambda **options: started.append(RunningServer(**options)) or started[-1]
    for running in started:
        running.stop()


# Playwright's event loop would be in the way of other tests, so it does not outlive a module.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("MAZEKIT_REQUIRE_BROWSER") else pytest.skip
        give_up(f"the browser tests need Chromium, and none of {', '.join(BROWSER_NAMES)} is on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)) as chromium,
    ):
        yield chromium


@pytest.fixture
def page(browser, server):
    """The page, opened with nothing saved. Any error on its console fails the test."""
    errors = []

    def note(message):
        # Chromium itself logs each refusal of bad input, and each call to a stopped server.
        refused = "/api/" in message.location["url"] and message.text.startswith("Failed to load resource")
        if message.type == "error" and (not refused or "status of 5" in message.text):
            errors.append(f"{message.text} ({message.location['url']})")

    with closing(browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        opened = context.new_page()
        opened.set_default_timeout(PATIENCE)
        opened.on("console", note)
        opened.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        opened.goto(server.url)
        yield opened
    assert not errors
