"""Lazy imports through a module's ``__getattr__`` (PEP 562), so that a command loads only what it runs."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load_on_first_use(package: dict[str, Any], homes: Mapping[str, tuple[str, ...]]) -> None:
    """Make a package import each public name when it is first used.

    ``package`` is its ``globals()``, and ``homes`` lists the names in each submodule. The hook is added at
    run time because a type checker that saw a ``__getattr__`` would accept any name.
    """

    def find(name: str) -> Any:
        for home, names in homes.items():
            if name in names:
                package[name] = value = getattr(import_module(f"{package['__name__']}.{home}"), name)
                return value
        raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")

    public = sorted({*package["__all__"], *package.keys() & {"__version__"}})
    package.update(__getattr__=find, __dir__=lambda: public)
