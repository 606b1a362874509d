"""The course's derivations. Lessons typeset them, and the tests prove the very same LaTeX."""

from regcore.derivations.catalog import get, names
from regcore.derivations.steps import Derivation, define, given, numerical, slip, step
from regcore.derivations.typeset import show, show_code

__all__ = [
    "Derivation",
    "define",
    "get",
    "given",
    "names",
    "numerical",
    "show",
    "show_code",
    "slip",
    "step",
]
