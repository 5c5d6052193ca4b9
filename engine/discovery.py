"""Finds the options in a package that has a file for each, so that a new one needs no registration."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def names_in(package: str) -> list[str]:
    """In order, and with hyphens for underscores. It imports none of them."""
    found = (module.name for module in iter_modules(import_module(package).__path__))
    return sorted(name.replace("_", "-") for name in found if not name.startswith("_"))


def module_in(package: str, name: str) -> ModuleType:
    return import_module(f"{package}.{name.replace('-', '_')}")
