"""The course's widgets. Each runs with no arguments, and takes your own x and y too.

    lab = widgets.basis_count()
    lab          # shows it
    lab.model    # the model now in the picture

The file gallery/NAME.py defines the widget NAME. It is loaded when first asked for.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

__all__ = sorted(file.stem for file in Path(__file__).with_name("gallery").glob("[a-z]*.py"))


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"There is no widget {name!r}. The widgets are {', '.join(__all__)}.")
    return getattr(import_module(f"{__name__}.gallery.{name}"), name)


def __dir__() -> list[str]:
    return __all__
