"""Finding the routes in the features' folders."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from litestar.types import ControllerRouterHandler

from rollbook import web


def routes_for_everywhere() -> list[ControllerRouterHandler]:
    return _routes_in("pages")


def routes_for_a_server() -> list[ControllerRouterHandler]:
    return _routes_in("server_pages")


def _routes_in(module: str) -> list[ControllerRouterHandler]:
    """The `ROUTES` of each folder's module of this name."""
    routes = []
    for folder in iter_modules(web.__path__, prefix=f"{web.__name__}."):
        name = f"{folder.name}.{module}"
        if folder.ispkg and find_spec(name):
            routes += import_module(name).ROUTES
    return routes
