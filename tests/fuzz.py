"""Run the fuzz harness under atheris: ``python tests/fuzz.py FOLDER [libFuzzer's options]``.

The folder keeps the cases that reached new code. A finding is saved beside it; name that file to replay it.
"""

import pkgutil
import random
import sys
from importlib import import_module
from pathlib import Path

import atheris

from mazekit.support import limits

# With low limits, a slow case or a large allocation is one that got round them.
limits.MAX_CELLS = limits.MAX_ROUTING_CELLS = limits.MAX_PICTURE_PIXELS = 250_000
limits.MAX_DRAWN_PIXELS = 4_000_000
limits.MAX_WALLS_SIDE = 300

GUIDES = ("formats", "text", "analysis", "render", "lazors", "routing")  # their branches steer the search


def main(place, *options):
    # Not `instrument_imports`, whose tracing of comparisons never frees a result that is an array.
    with atheris.import_hook.HookManager({"mazekit"}, set(), True, trace_dataflow=False):
        for name in GUIDES:  # now, since mazekit loads most modules on first use
            package = import_module(f"mazekit.{name}")
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                import_module(module.name)
    import fuzz_changes
    import fuzz_harness

    def mutate(case, most, seed):
        rng = random.Random(seed)
        return fuzz_changes.changed(case, rng)[:most] if rng.random() < 0.6 else atheris.Mutate(case, most)

    folder = Path(place)
    if not folder.is_file():
        folder.mkdir(parents=True, exist_ok=True)
        for number, case in enumerate(fuzz_harness.seeds()):
            (folder / f"seed-{number}").write_bytes(case)
    bounds = ["-timeout=10", "-rss_limit_mb=1500", "-max_len=8192", "-print_final_stats=1"]
    atheris.Setup(
        [sys.argv[0], place, *bounds, f"-artifact_prefix={folder}-", *options],
        fuzz_harness.run,
        custom_mutator=mutate,
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
