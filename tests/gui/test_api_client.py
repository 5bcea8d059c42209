"""api.js, in a browser, without the rest of the page."""

from contextlib import closing

import pytest


@pytest.fixture
def run(browser, server):
    with closing(browser.new_page()) as page:
        page.goto(server.url + "api/ping")
        yield lambda body: page.evaluate(f"async () => {{ const api = await import('/api.js'); {body} }}")


def test_a_superseded_call_never_settles(run):
    assert run("""
        const call = api.latest(), settled = [];
        call("read", {example: "tower"}).finally(() => settled.push("old"));
        await call("read", {example: "cube"}).then((reply) => settled.push(reply.format));
        await api.call("about");
        return settled;
    """) == ["cube"]


def test_an_error_keeps_its_line(run):
    assert run(r"""
        return api.call("read", {text: "GRID START\no o\no\nGRID STOP"})
            .catch((error) => [error instanceof api.ApiError, error.line]);
    """) == [True, 3]


@pytest.mark.parametrize("older_browser", ["", "delete Uint8Array.prototype.toBase64;"])
def test_base64_keeps_a_big_view(run, older_browser):
    assert run(f"""{older_browser}
        const view = Float64Array.from({{length: 50000}}, (_, at) => at / 7).subarray(3);
        const back = new Float64Array(api.fromBase64(api.toBase64(view)));
        return back.length === view.length && back.every((value, at) => value === view[at]);
    """)


def test_it_notices_the_server_go_and_return(run, server):
    run("window.seen = []; api.onConnection((online) => seen.push(online));")
    server.stop()
    assert run("return api.call('about').catch((error) => error.offline);")
    server.start()
    assert run("while (seen.length < 2) await new Promise((go) => setTimeout(go, 20)); return seen;") == [
        False,
        True,
    ]
