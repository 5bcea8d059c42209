"""What the server refuses, and that no request can tie it up."""

import asyncio
import base64
import select
import time
from contextlib import closing

import pytest

from mazekit.gui import app, workers
from mazekit.gui.server import listen
from mazekit.support.limits import MAX_GUI_REQUEST_BYTES

# Four hundred targets for one laser: no solver decides this while a test waits.
HARD_BOARD = {
    "grid": ["o" * 60] * 60,
    "stock": [900, 900, 20, 20],
    "lasers": [[1, 0, 1, 1]],
    "targets": [[x, y] for x in range(1, 120, 6) for y in range(2, 120, 6)],
}
ENDLESS = {
    "solve": {
        "maze": {"version": 1, "shape": [300, 300], "start": [0, 0], "goals": [[299, 299]]},
        "algorithm": "random",
        "trials": 10**9,
    },
    "lazors/solve": {"board": HARD_BOARD},
}


@pytest.fixture
def processes(monkeypatch):
    """The workers started from now on, in order."""
    started, start = [], asyncio.create_subprocess_exec

    async def recording(*arguments, **options):
        started.append(await start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recording)
    return started


def wait_for_end(process):
    deadline = time.monotonic() + 20
    while process.returncode is None:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "localhost:80@example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert server.request("GET", "/api.js", headers=headers).status == 403
    assert server.request("POST", "/api/about", {}, headers).status == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered(server, name):
    host = f"{name}:{server.port}"
    assert server.request("POST", "/api/about", {}, {"Host": host, "Origin": f"http://{host}"}).status == 200


def test_only_a_json_object_is_taken(server):
    assert server.request("POST", "/api/about", {}, {"Content-Type": "text/plain"}).status == 415
    for body in (b"", b"[]", b"\xff", b"[" * 100_000):
        assert server.request("POST", "/api/about", body).status == 400
    assert "no call" in server.call("nothing", 404)["error"]["message"]


@pytest.mark.parametrize("path", ["/", "/api.js", "/missing", "/api/ping"])
def test_every_reply_has_a_strict_policy(server, path):
    headers = server.request("GET", path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_browser_runs_no_script_from_markup(browser, server):
    with closing(browser.new_page()) as page:
        page.goto(server.url)
        with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
            page.evaluate("document.body.innerHTML = '<p id=x onclick=\"window.ran = 1\">'; x.click()")
        assert page.evaluate("window.ran") is None


def test_names_never_reach_the_file_system(server, tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("S....E\n")
    for name in (str(file), "example:tower", "tower.txt", "../examples/tower.txt"):
        for field in ("name", "example", "text", "path"):
            server.call("read", 400, **{field: name})
        labelled = server.call("read", name=name, data=base64.b64encode(b"S.E").decode())
        assert labelled["maze"]["shape"] == [1, 3]
    target = f"png/../{tmp_path}/out.png"
    server.call("export", 400, maze=labelled["maze"], kind=target)
    server.call("lazors/save", 400, board=HARD_BOARD, kind=target)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/..%2fapp.py"])
def test_only_the_pages_files_are_served(server, path):
    assert server.request("GET", path).status == 404


def test_a_big_request_is_refused_unread(server):
    headers = {"Content-Length": str(MAX_GUI_REQUEST_BYTES + 1)}
    assert server.request("POST", "/api/read", headers=headers).status == 413


def test_a_big_request_of_unstated_length_is_refused(server, monkeypatch):
    monkeypatch.setattr(app, "MAX_GUI_REQUEST_BYTES", 100)
    assert server.request("POST", "/api/about", iter([b"{" + b" " * 90, b"}"])).status == 200
    assert server.request("POST", "/api/about", iter([b"{" + b" " * 90, b" " * 90 + b"}"])).status == 413


def test_a_maze_past_the_stated_size_is_refused(server):
    most = server.call("about")["limits"]["max_cells"]
    for name, request in {
        "generate": {"shape": [2, most]},
        "solve": {"maze": {"version": 1, "shape": [2, most]}},
        "read": {"text": "S" + "." * most + "E"},
    }.items():
        assert f"{most:,} cells" in server.call(name, 400, **request)["error"]["message"]


def test_time_is_limited_and_the_work_really_ends(processes, own_server):
    server = own_server(seconds=2)
    assert "limit of 2 seconds" in server.call("solve", 422, **ENDLESS["solve"])["error"]["message"]
    wait_for_end(processes[0])
    assert server.call("about")


@pytest.mark.parametrize("name", ENDLESS)
def test_long_work_blocks_nothing_and_ends_when_cancelled(processes, own_server, monkeypatch, name):
    monkeypatch.setattr(workers, "GRACE_SECONDS", 0)
    server = own_server()
    server.call("about")
    with closing(server.send("POST", f"/api/{name}", ENDLESS[name])) as long:
        assert server.request("GET", "/api.js").status == 200
        assert server.call("read", example="tower")
        assert not select.select([long.sock], [], [], 0)[0] and processes[0].returncode is None
    wait_for_end(processes[0])
    assert server.call("about")


def test_stopping_does_not_wait_for_long_work(processes, own_server):
    server = own_server()
    server.call("about")
    with closing(server.send("POST", "/api/solve", ENDLESS["solve"])):
        server.call("about")
        server.stop()
    assert all(process.returncode is not None for process in processes)


def test_a_worker_that_dies_is_replaced(processes, own_server):
    server = own_server()
    server.call("about")
    with closing(server.send("POST", "/api/solve", ENDLESS["solve"])) as long:
        server.call("about")
        processes[0].kill()
        assert b"ended early" in long.getresponse().read()
    assert server.call("about")
