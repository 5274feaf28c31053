"""Who may use each route: a module for each app, with its ROUTES and any PATH_PARTS that it brings.

A part of a path always stands for something of the cast's campaign and first party.
"""

import pkgutil
from importlib import import_module

_MODULES = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def _gathered(name):
    return {key: value for module in _MODULES for key, value in getattr(module, name, {}).items()}


ROUTES, PATH_PARTS = _gathered("ROUTES"), _gathered("PATH_PARTS")
