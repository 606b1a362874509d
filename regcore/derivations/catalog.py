"""Find derivations by name in the files of the lessons folder."""

import difflib
import importlib
import pkgutil

from regcore.derivations import lessons
from regcore.derivations.steps import Derivation


def discover() -> tuple[dict[str, Derivation], list[str]]:
    """Every derivation that loads, and a message for each file or name that does not."""
    found: dict[str, Derivation] = {}
    problems = []
    for file in pkgutil.iter_modules(lessons.__path__):
        try:
            module = importlib.import_module(f"{lessons.__name__}.{file.name}")
        except Exception as error:  # a half-written file must not stop the other lessons
            problems.append(f"{file.name}.py could not be loaded: {error!r}.")
            continue
        for name, value in vars(module).items():
            if isinstance(value, Derivation) and found.setdefault(name, value) is not value:
                problems.append(f"{file.name}.py uses the name {name!r}, which is taken.")
    return found, problems


def names() -> list[str]:
    return sorted(discover()[0])


def get(name: str) -> Derivation:
    found, problems = discover()
    if isinstance(name, str) and name in found:
        return found[name]
    close = difflib.get_close_matches(str(name), found, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "derivations.names() lists them all."
    raise ValueError(" ".join([f"There is no derivation called {name!r}.", advice, *problems]))
