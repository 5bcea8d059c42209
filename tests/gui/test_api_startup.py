"""`mazekit gui`, and the launcher without a console."""

import queue
import re
import signal
import subprocess
import sys
import threading
import time
import webbrowser
from urllib.request import ProxyHandler, build_opener

import pytest

from mazekit import cli
from mazekit.gui import launcher
from mazekit.gui import server as serving

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def opened(monkeypatch):
    """The addresses that a browser was asked to open."""
    addresses = queue.SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", addresses.put)
    return addresses


@pytest.fixture
def busy_port(monkeypatch):
    with serving.listen(0) as other_program:
        port = other_program.getsockname()[1]
        monkeypatch.setattr(serving, "USUAL_PORTS", [port])
        yield port


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_until_ctrl_c():
    # A test run in the background inherits an ignored SIGINT.
    script = "import signal, mazekit.cli; signal.signal(2, signal.default_int_handler); mazekit.cli.main()"
    command = [sys.executable, "-c", script, "gui", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as program:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", program.stdout.readline())[0]
            with fetch(url + "api.js") as reply:
                assert reply.headers.get_content_type() == "text/javascript"
            program.send_signal(signal.SIGINT)
            assert (*program.communicate(timeout=20), program.returncode) == ("", "", 0)
        finally:
            program.kill()


def test_a_busy_port_gets_another(busy_port):
    with serving.listen() as listener:
        assert listener.getsockname()[1] != busy_port


def test_a_busy_port_that_was_asked_for_is_an_error(busy_port, capsys):
    assert cli.run(["gui", "--port", str(busy_port), "--no-browser"]) == 2
    assert f"port {busy_port} is in use" in capsys.readouterr().err


def test_the_launcher_needs_no_console_and_outlives_its_page_only_briefly(busy_port, opened, monkeypatch):
    monkeypatch.setattr(launcher, "IDLE_SECONDS", 0.8)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    running = threading.Thread(target=launcher.main, daemon=True)
    running.start()
    url = opened.get(timeout=20)
    for _ in range(12):
        fetch(url + "api/ping").close()
        time.sleep(0.1)
    assert running.is_alive()
    running.join(20)
    assert not running.is_alive()


def test_a_second_launch_returns_to_the_first(server, opened, monkeypatch):
    monkeypatch.setattr(serving, "USUAL_PORTS", [server.port])
    launcher.main()
    assert opened.get_nowait() == server.url
