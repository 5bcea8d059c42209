import itertools
import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import fragile
import pytest

from mazekit import FormatError, MazeError, parse
from mazekit.batch.pools import WINDOW, in_order


def test_results_keep_their_order_though_the_first_is_slowest():
    orders = [0.2, *range(20)]
    done, workers = zip(*in_order(fragile.obey, orders, jobs=2), strict=True)
    assert list(done) == orders
    assert len(set(workers) - {os.getpid()}) == 2
    assert list(in_order(fragile.obey, [7], jobs=1)) == [(7, os.getpid())]


def test_items_are_taken_only_a_window_ahead():
    endless = itertools.count()
    with closing(in_order(abs, endless, jobs=2)) as results:
        assert list(itertools.islice(results, 30)) == list(range(30))
    assert next(endless) <= 30 + 2 * WINDOW


def test_only_an_item_that_kills_twice_is_lost(tmp_path):
    orders = [1, "die", 2, tmp_path / "died-once", 3]
    results = in_order(fragile.obey, orders, jobs=2, lost=lambda order: ("lost", None))
    assert [order for order, _ in results] == [1, "lost", *orders[2:]]
    with pytest.raises(MazeError, match="worker process died"):
        list(in_order(fragile.obey, ["die"], jobs=2))


def test_an_error_arrives_whole():
    with pytest.raises(FormatError) as caught:
        list(in_order(parse, ["2 0 0\n1 1\n3 0 0\n"], jobs=2))
    assert caught.value.line == 2


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_busy_workers_end_with_their_caller(name):
    script = (
        "import fragile, signal; from mazekit.batch.pools import in_order\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "for result in in_order(fragile.obey, [0.0, 600.0, 600.0], jobs=2): print(result, flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=Path(fragile.__file__).parent, **pipes
    ) as caller:
        assert caller.stdout.readline().startswith(b"(0.0,")
        caller.send_signal(getattr(signal, name))
        caller.communicate(timeout=60)  # the workers share its standard error, which ends when all have
