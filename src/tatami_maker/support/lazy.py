"""Importing a package's public names on first use, so that a command loads only what it needs."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any


def lazy_imports(package: str, names_by_module: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """The package's `__getattr__` (PEP 562)."""

    def find(name: str) -> Any:
        for module, names in names_by_module.items():
            if name in names:
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
