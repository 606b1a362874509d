"""A model written out for people to read."""

import html
import re
from collections.abc import Hashable
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np

from .features import Power, power_name
from .numerics.design import PolynomialDesign
from .numerics.newton import Newton
from .numerics.predictor import Predictor
from .numerics.terms import CONSTANT, substitute
from .table import EPOCH, Table

if TYPE_CHECKING:
    from .model import Model

MAX_CANCELLATION = 1000  # past this, the digits shown of raw weights say nothing about ŷ


def terms(model: "Model", digits: int, most: int | None = None) -> list[str]:
    """The pieces of the right-hand side, each with its sign."""
    pairs = model.predictor and _shifted(model.predictor)
    if not pairs:
        pairs = [(model.bias, "")] * model.intercept
        pairs += zip(model.weights, model.names, strict=True)
    pieces = []
    for value, name in pairs[:most]:
        size = f"{abs(value):.{digits}g}"
        size = f"{float(size):.0f}" if 1000 <= abs(value) < 1e6 and "e" in size else size
        pieces.append(f"{'−' if value < 0 else '+'} {size} {name}".rstrip())
    pieces[0] = pieces[0].removeprefix("+ ").replace("− ", "−", pieces[0][0] == "−")
    return pieces + [f"+ … ({len(pairs) - len(pieces)} more)"] * (len(pairs) > len(pieces))


def as_text(pieces: list[str]) -> str:
    return " ".join(["ŷ =", *pieces])


def as_html(pieces: list[str], note: str) -> str:
    # A $ or \ alone in its element cannot start mathematics, so names stay text.
    safe = [re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(piece)) for piece in pieces]
    body = " ".join(f'<span style="white-space: nowrap">{piece}</span>' for piece in safe)
    return f'<p style="font-family: serif; font-size: 1.25em"><i>ŷ</i> = {body}{note}</p>'


def _origin(
    layout: Table, label: Hashable, center: float, spread: float, degree: int
) -> tuple[float, str]:
    """A round number near the data to measure the column from, if it needs one, and its name."""
    if label in layout.dates:
        return round(center), f"(days from {EPOCH + np.timedelta64(round(center), 'D')} to {label})"
    if not spread or abs(center) < spread * max(MAX_CANCELLATION ** (1 / degree), 5):
        return 0.0, str(label)
    origin = round(float(center), -int(np.floor(np.log10(spread))))
    return origin, f"({label} {'−' if origin > 0 else '+'} {abs(origin):.15g})"


def _shifted(predictor: Predictor) -> list[tuple[float, str]] | None:
    """The terms in shifted variables such as (year − 2010), or None if the raw ones will do."""
    design, layout = predictor.design, predictor.design.basis.layout
    if not isinstance(design, PolynomialDesign):
        origins, names = np.zeros(len(predictor.v)), design.basis.names
        for k, feature in enumerate(design.basis.each):
            if isinstance(feature, Power) and feature.degree == 1:
                center, spread = predictor.center[k], predictor.spread[k]
                origins[k], names[k] = _origin(layout, feature.columns[0], center, spread, 1)
        level = predictor.level + (origins - predictor.center) @ predictor.v
        return [(level, ""), *zip(predictor.v, names, strict=True)] if origins.any() else None
    tables, shown = {}, {}
    with design.precision():
        for label, p in design.polynomials.items():
            degree, half = len(p.scales), (p.high - p.low) / 2
            origin, shown[label] = _origin(layout, label, p.low + half, half, degree)
            tables[label] = Newton.powers(degree, origin).express(p)
        if all(name == str(label) for label, name in shown.items()):
            return None
        total = {CONSTANT: Decimal(predictor.level - predictor.center @ predictor.v)}
        total.update(zip(design.terms, map(Decimal, predictor.v), strict=True))
        total = substitute(total, tables)
    pairs = []
    for term, value in total.items():
        powers = sorted(power_name(shown[label], degree) for label, degree in term.degrees)
        pairs.append((float(value), "·".join(powers + [factor.name for factor in term.factors])))
    return pairs
