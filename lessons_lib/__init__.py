"""The library behind the course: metrics, data, plots, explorers and exercise checks.

__init__.pyi lists the public names. Each is imported when first used, so the metrics and the
exercises need only NumPy, and never wait for matplotlib.
"""

import re as _re
from importlib import import_module as _import
from pathlib import Path as _Path

_listing = _Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in _re.findall(r"from (\S+) import (\w+)", _listing)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if _HOMES[name] == ".":
        return _import(f".{name}", __name__)
    return getattr(_import(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
