"""Work that misbehaves, in a module that worker processes can import."""

import os
import signal
import time
from pathlib import Path

from mazekit.jobs.solving import solve_input


def die():
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


def obey(order):
    """Die, die unless a file says that it has once, or sleep; and say which process did."""
    if order == "die":
        die()
    elif isinstance(order, Path) and not order.exists():
        order.touch()
        die()
    elif isinstance(order, float):
        time.sleep(order)
    return order, os.getpid()


def solve_or_fail(source, **options):
    if "deadly" in source.name:
        die()
    if "faulty" in source.name:
        raise KeyError("oops")
    return solve_input(source, **options)
