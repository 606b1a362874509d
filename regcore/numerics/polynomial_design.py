"""Features with powers in them, computed through Newton polynomials."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from functools import cached_property
from math import log10, prod
from typing import Any, NamedTuple

import numpy as np

from ..features import Feature, Features, Power, empty_features, evaluate
from ..inputs import Array
from ..table import Table
from . import two_float
from .blocks import blocks, lengths
from .design import Design, blur
from .newton import Newton
from .rotation import linked, rotate
from .summary import Summary
from .terms import CONSTANT, Sum, Term, expand, substitute

MAX_LINKED = 150  # the work grows as the cube of the number of features that share terms,
MAX_WORK = 3e11  # and as the square of the digits: this much of the product takes a few seconds
MAX_PIECES = 200_000  # terms, when every feature is multiplied out
HARMLESS_DIGITS = 8  # past those limits, raw powers will do if they lose no more than this


class Rotation(NamedTuple):
    """One group of linked features: v[rows] += lower @ u[place], w[group] = turn @ u[place]."""

    rows: list[int]
    group: list[int]
    place: slice
    lower: Array
    turn: Array


@dataclass(frozen=True, eq=False, kw_only=True)
class PolynomialDesign(Design):
    polynomials: dict[Hashable, Newton]
    sums: list[Sum]  # each feature in those polynomials

    @cached_property
    def places(self) -> dict[Term, int]:
        """The term in each column of [1 Z]."""
        terms = dict.fromkeys([CONSTANT, *(term for total in self.sums for term in total)])
        return {term: place for place, term in enumerate(terms)}

    @property
    def terms(self) -> list[Term]:
        return list(self.places)[1:]

    @cached_property
    def alive(self) -> Array:
        """Which columns of [1 Z] are not zero on every training row."""
        p = self.polynomials
        return np.array([all(k < p[c].distinct for c, k in t.degrees) for t in self.places])

    @cached_property
    def groups(self) -> list[list[int]]:
        return linked(self.sums, {CONSTANT} if self.intercept else set())

    def precision(self) -> Any:
        return localcontext(Context(prec=_digits(self.polynomials)))

    def values(self, table: Table) -> Array:
        values = empty_features(len(table), len(terms := self.terms))
        columns, factors = self._ingredients(table)
        with np.errstate(over="raise"):
            try:
                for part in blocks((len(table), 1), cells=8192):
                    found = {c: p(columns[c][part]) for c, p in self.polynomials.items()}
                    for k, term in enumerate(terms):
                        pieces = [found[c][degree] for c, degree in term.degrees]
                        first, *others = pieces + [factors[f][part] for f in term.factors]
                        values[part, k] = prod(others, start=first)
            except FloatingPointError:
                raise ValueError("x is so far from the data that its powers overflow.") from None
        return values

    def exact_values(
        self, table: Table, values: Array, parts: list[slice]
    ) -> Iterator[tuple[Array, Array | None]]:
        columns, factors = self._ingredients(table)
        for part in parts:
            found = {c: p.lost(columns[c][part]) for c, p in self.polynomials.items()}
            high, low = np.empty((2, *values[part].T.shape))
            for k, term in enumerate(self.terms):
                pairs: list[Any] = [(found[c][0][j], found[c][1][j]) for c, j in term.degrees]
                (high[k], low[k]), *others = pairs + [(factors[f][part], 0.0) for f in term.factors]
                for pair in others:
                    high[k], low[k] = two_float.multiply((high[k], low[k]), pair)
            yield high, low

    def _ingredients(self, table: Table) -> tuple[dict[Hashable, Array], dict[Feature, Array]]:
        factors = list(dict.fromkeys(factor for term in self.places for factor in term.factors))
        columns = {label: table.numbers(label) for label in self.polynomials}
        return columns, dict(zip(factors, evaluate(factors, table).T, strict=True))

    @cached_property
    def _rotations(self) -> list[Rotation]:
        found, start, zero = [], 0, Decimal(0)
        with self.precision():
            for group in self.groups:
                terms = dict.fromkeys(term for k in group for term in self.sums[k])
                rows = [self.places[term] for term in terms]
                matrix = np.array([[self.sums[k].get(t, zero) for k in group] for t in terms], "O")
                counted = self.alive[rows] & ((np.array(rows) > 0) | (not self.intercept))
                lower, turn = rotate(matrix, counted)
                found.append(
                    Rotation(rows, group, slice(start, start + turn.shape[1]), lower, turn)
                )
                start += turn.shape[1]
        return found

    @cached_property
    def _in_floats(self) -> tuple[Array, Array]:
        """The matrices that take u to v and to w."""
        count = self._rotations[-1].place.stop
        to_v, to_w = np.zeros((len(self.places), count)), np.zeros((len(self.basis), count))
        with np.errstate(over="ignore"):
            for rows, group, place, lower, turn in self._rotations:
                to_v[rows, place], to_w[group, place] = lower, turn
        return to_v, to_w

    def mix(self, matrix: Array, noise: Array) -> tuple[Array, Array]:
        used = self.alive.copy()
        used[0] = not self.intercept
        to_v = self._in_floats[0][used]
        return matrix[:, used] @ to_v, lengths(noise[used, None] * to_v)

    def to_v(self, u: Array) -> tuple[Array | float, Array]:
        v = self._in_floats[0] @ u
        return v[0], v[1:]

    def to_w(self, u: Array) -> Array:
        return self._in_floats[1] @ u

    def spread(self, u: Array) -> tuple[Array, Array]:
        v, w = np.full(len(self.places), Decimal(0)), np.full(len(self.basis), Decimal(0))
        for rows, group, place, lower, turn in self._rotations:
            v[rows] += lower @ u[place]
            w[group] += turn @ u[place]
        return v, w

    def gather(self, gradient: Array) -> Array:
        gradient = gradient * self.alive.astype(object)
        return np.concatenate([gradient[each.rows] @ each.lower for each in self._rotations])

    def widened(self, other: Any) -> Design:
        polynomials = {}
        for label, ours in self.polynomials.items():
            theirs = other.polynomials[label]
            points = [*ours.roots, ours.high, *theirs.roots, theirs.high]
            polynomials[label] = Newton.through(np.array(points), len(ours.scales))
        return replace(self, polynomials=polynomials, sums=_in_polynomials(self.basis, polynomials))

    def carry(self, summary: Summary, other: Any) -> Summary:
        change = np.zeros((len(self.places), len(self.places)))
        with self.precision():
            tables = {c: p.express(other.polynomials[c]) for c, p in self.polynomials.items()}
            for term, k in self.places.items():
                for piece, share in substitute({term: Decimal(1)}, tables).items():
                    change[self.places[piece], k] = share
        change[~self.alive] = 0
        return summary.changed(change)


def choose_design(basis: Features, table: Table, intercept: bool) -> Design:
    if basis.plain:
        return Design(basis, intercept)
    if any(map(_has_power, basis.each)) and (design := _through_newton(basis, table, intercept)):
        return design
    return Design(basis, intercept, np.array([blur(feature, table) for feature in basis.each]))


def _through_newton(basis: Features, table: Table, intercept: bool) -> Design | None:
    terms = [term for feature in basis.each for term in expand(feature)]
    top = dict(sorted((pair for term in terms for pair in term.degrees), key=lambda pair: pair[1]))
    polynomials = {c: Newton.through(table.numbers(c), degree) for c, degree in top.items()}
    far = {c: max(-p.low, p.high) * p.scales[0] for c, p in polynomials.items()}  # in ranges of x
    if sum(prod(k + 1 for _, k in term.degrees) for term in terms) <= MAX_PIECES:
        sums = _in_polynomials(basis, polynomials)
        design = PolynomialDesign(basis, intercept, polynomials=polynomials, sums=sums)
        size = max(map(len, design.groups))
        if size <= MAX_LINKED and size**3 * _digits(polynomials) ** 2 <= MAX_WORK:
            shake = {c: table.rounding[table.positions[c]] * far[c] for c in far}
            errors = [
                sum(shake[c] for c, _ in term.degrees) + sum(blur(f, table) for f in term.factors)
                for term in design.terms
            ]
            return replace(design, blur=np.array(errors))
    if max(sum(k * log10(2 + 4 * far[c]) for c, k in t.degrees) for t in terms) > HARMLESS_DIGITS:
        raise ValueError(
            f"basis has too many high powers to fit accurately. The limit is {MAX_LINKED} features "
            "that share a column, and fewer if x is far from zero. Lower the degree."
        )
    return None


def _has_power(feature: Feature) -> bool:
    if isinstance(feature, Power):
        return feature.degree > 1
    return any(map(_has_power, getattr(feature, "parts", ())))


def _digits(polynomials: dict[Hashable, Newton]) -> int:
    """Enough for a feature that multiplies the four columns whose powers cancel most."""
    return 50 + int(1.5 * sum(sorted(p.cancellation for p in polynomials.values())[-4:]))


def _in_polynomials(basis: Features, polynomials: dict[Hashable, Newton]) -> list[Sum]:
    with localcontext(Context(prec=_digits(polynomials))):
        tables = {c: p.express(Newton.powers(len(p.scales))) for c, p in polynomials.items()}
        return [substitute(expand(feature), tables) for feature in basis.each]
