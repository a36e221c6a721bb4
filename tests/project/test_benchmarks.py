"""The benchmarks are too slow to run here, but must keep up with the code that they measure."""

import pkgutil
from importlib import import_module

import benchmarks


def test_every_part_loads():
    names = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)}
    modules = {name: import_module(f"benchmarks.{name}") for name in names - {"__main__", "bare"}}
    assert {name for name in modules if hasattr(modules[name], "measure")} == set(benchmarks.PARTS)
