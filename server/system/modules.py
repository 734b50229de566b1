"""Importing a whole package, so that a new module need not be added to any list."""

from collections.abc import Container
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def import_all(package: str, but: Container[str] = ()) -> list[ModuleType]:
    names = (found.name for found in walk_packages(import_module(package).__path__, f"{package}."))
    return [import_module(name) for name in names if name.removeprefix(f"{package}.") not in but]
