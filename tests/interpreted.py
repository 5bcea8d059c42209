"""Runs code as after an install without a compiler: interpreted kernels, and no Cython."""

import pickle
import subprocess
import sys

_RUNNER = """
import importlib.machinery as machinery, importlib.util, os, pickle, sys
sys.modules["cython"] = None
import mazekit.kernels
for folder, _, _ in os.walk(mazekit.kernels.__path__[0]):
    sys.path_importer_cache[folder] = machinery.FileFinder(folder, (machinery.SourceFileLoader, [".py"]))
import mazekit as mk
expression, values = pickle.load(sys.stdin.buffer)
results = [eval(expression, {"mk": mk, "mazekit": mazekit, "value": value}) for value in values]
loaded = [module for name, module in sys.modules.items() if name.startswith("mazekit.kernels.")]
assert loaded and all(module.__file__.endswith(".py") for module in loaded)
pickle.dump(results, sys.stdout.buffer)
"""


def evaluate(expression, values):
    """The expression's result for each `value`; it may use `mk`."""
    done = subprocess.run(
        [sys.executable, "-c", _RUNNER], input=pickle.dumps((expression, values)), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)
