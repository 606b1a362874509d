"""The columns Z that `fit` computes with: the features, or safer ones that make the same curves."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from functools import cached_property
from typing import Any

import numpy as np

from ..features import MAX_CELLS, Curve, Feature, Features, Power, Standard, evaluate
from ..inputs import Array, whole_number
from ..table import EPSILON, Table
from . import two_float
from .blocks import blocks
from .newton import Newton
from .rotation import MAX_LINKED, linked, rotate
from .terms import CONSTANT, Sum, Term, expand, substitute


@dataclass(frozen=True, eq=False)
class Design:
    """The features as they are. Weights u are solved for; v multiply [1 Z]; w are reported."""

    basis: Features
    intercept: bool
    blur: Array  # the error in each column that the rounding of x could cause, beyond its own

    def precision(self) -> Any:
        return localcontext(Context(prec=60))

    def values(self, table: Table) -> Array:
        return self.basis.values(table)

    def exact_values(self, table: Table, values: Array, part: slice) -> tuple[Array, Array | None]:
        return values[part], None

    def rounding(self) -> Array | float:
        return self.basis.layout.rounding if self.basis.plain else EPSILON

    def mixing(self) -> tuple[Array, Array] | None:
        """The float matrices that take u to v and to w, unless all three are the same."""
        return None

    def spread(self, u: Array) -> tuple[Array, Array]:
        """v (with the constant's share first) and w, in decimals."""
        return np.append(Decimal(0), u), u

    def gather(self, gradient: Array) -> Array:
        """A gradient for v, as one for u."""
        return gradient[1:]

    def widened(self, other: Any) -> "Design":
        """A design that suits the rows of both."""
        return replace(self, blur=np.maximum(self.blur, other.blur))


@dataclass(frozen=True, eq=False)
class PolynomialDesign(Design):
    """Features with powers in them, computed through Newton polynomials."""

    polynomials: dict[Hashable, Newton]
    terms: list[Term]  # one for each column of Z
    groups: list[list[int]]

    def precision(self) -> Any:
        digits = sum(polynomial.cancellation() for polynomial in self.polynomials.values())
        return localcontext(Context(prec=50 + int(1.5 * digits)))

    def values(self, table: Table) -> Array:
        whole_number(len(table) * len(self.terms), "Rows times features", 0, MAX_CELLS)
        values = np.empty((len(table), len(self.terms)), order="F")
        columns = {label: table.numbers(label) for label in self.polynomials}
        factors = self._factors(table)
        for part in blocks(len(table), 1, cells=16_384):
            found = {label: p(columns[label][part]) for label, p in self.polynomials.items()}
            for k, term in enumerate(self.terms):
                pieces = [found[label][degree] for label, degree in term.degrees]
                values[part, k], *others = pieces + [factors[f][part] for f in term.factors]
                for piece in others:
                    values[part, k] *= piece
        return values

    def exact_values(self, table: Table, values: Array, part: slice) -> tuple[Array, Array | None]:
        table = table.take(part)
        found = {label: p.lost(table.numbers(label)) for label, p in self.polynomials.items()}
        factors = self._factors(table)
        high, low = np.empty((2, len(self.terms), len(table)))
        for k, term in enumerate(self.terms):
            pairs = [(found[label][0][j], found[label][1][j]) for label, j in term.degrees]
            (high[k], low[k]), *others = pairs + [(factors[f], 0.0) for f in term.factors]
            for pair in others:
                high[k], low[k] = two_float.multiply((high[k], low[k]), pair)
        return high.T, low.T

    def _factors(self, table: Table) -> dict[Feature, Array]:
        factors = list({factor: 0 for term in self.terms for factor in term.factors})
        return dict(zip(factors, evaluate(factors, table).T, strict=True))

    @cached_property
    def alive(self) -> Array:
        """Which columns of [1 Z] are not zero on every training row."""
        p = self.polynomials
        return np.array([all(k < p[c].distinct for c, k in t.degrees) for t in self._with_constant])

    @cached_property
    def _with_constant(self) -> dict[Term, int]:
        return {term: row for row, term in enumerate([CONSTANT, *self.terms])}

    @cached_property
    def _rotations(self) -> list[tuple[list[int], list[int], slice, Array, Array]]:
        """For each group: its places in v, w and u, then L and Q."""
        found, start = [], 0
        with self.precision():
            sums = _in_polynomials([expand(f) for f in self.basis.each], self.polynomials)
            for group in self.groups:
                terms = list({term: 0 for k in group for term in sums[k]})
                rows = [self._with_constant[term] for term in terms]
                matrix = np.array([[sums[k].get(t, Decimal(0)) for k in group] for t in terms])
                counted = self.alive[rows] & ((np.array(rows) > 0) | (not self.intercept))
                lower, rotation = rotate(matrix, counted)
                found.append((rows, group, slice(start, start + lower.shape[1]), lower, rotation))
                start += lower.shape[1]
        return found

    def mixing(self) -> tuple[Array, Array]:
        count = self._rotations[-1][2].stop
        to_v, to_w = np.zeros((len(self.alive), count)), np.zeros((len(self.basis), count))
        for rows, group, place, lower, rotation in self._rotations:
            to_v[rows, place], to_w[group, place] = lower, rotation
        to_v[~self.alive] = 0
        return to_v, to_w

    def spread(self, u: Array) -> tuple[Array, Array]:
        v, w = np.full(len(self.alive), Decimal(0)), np.full(len(self.basis), Decimal(0))
        for rows, group, place, lower, rotation in self._rotations:
            v[rows] += lower @ u[place]
            w[group] += rotation @ u[place]
        return v, w

    def gather(self, gradient: Array) -> Array:
        gradient = np.where(self.alive, gradient, Decimal(0))
        return np.concatenate([gradient[rows] @ lower for rows, _, _, lower, _ in self._rotations])

    def widened(self, other: Any) -> "Design":
        polynomials = {}
        for label, ours in self.polynomials.items():
            theirs = other.polynomials[label]
            points = [*ours.roots, ours.high, *theirs.roots, theirs.high]
            polynomials[label] = Newton.through(np.array(points), len(ours.scales))
        return replace(self, polynomials=polynomials)

    def change_to(self, other: "PolynomialDesign") -> Array:
        """The matrix that turns these columns [1 Z] into the other's."""
        change = np.zeros((len(self.alive), len(self.alive)))
        with self.precision():
            tables = {c: p.express(other.polynomials[c]) for c, p in self.polynomials.items()}
            for term, k in self._with_constant.items():
                for piece, share in substitute({term: Decimal(1)}, tables).items():
                    change[self._with_constant[piece], k] = share
        change[~self.alive] = 0
        return change


def _in_polynomials(sums: list[Sum], polynomials: dict[Hashable, Newton]) -> list[Sum]:
    tables = {c: p.express(Newton.powers(len(p.scales))) for c, p in polynomials.items()}
    return [substitute(total, tables) for total in sums]


def _has_power(feature: Feature) -> bool:
    if isinstance(feature, Power):
        return feature.degree > 1
    return any(map(_has_power, getattr(feature, "parts", ())))


def _blur(feature: Feature, table: Table) -> float:
    if isinstance(feature, Curve) and feature.frequency:
        return EPSILON * abs(feature.frequency) * np.abs(table.numbers(*feature.columns)).max()
    if isinstance(feature, Power):
        rounding = table.rounding[table.positions[feature.columns[0]]]
        return 0.0 if rounding == EPSILON else rounding * np.abs(feature(table)).mean()
    if isinstance(feature, Standard):
        return (_blur(*feature.parts, table) + EPSILON * abs(feature.mean)) / feature.deviation
    return sum(_blur(part, table) for part in getattr(feature, "parts", ()))


def choose_design(basis: Features, table: Table, intercept: bool) -> Design:
    if basis.plain:
        return Design(basis, intercept, np.zeros(len(basis)))
    if any(map(_has_power, basis.each)):
        sums = [expand(feature) for feature in basis.each]
        pairs = [pair for total in sums for term in total for pair in term.degrees]
        top = dict(sorted(pairs, key=lambda pair: pair[1]))
        every = {c: [[Decimal(1)] * (k + 1) for k in range(top[c] + 1)] for c in top}
        sums = [substitute(total, every) for total in sums]  # only to see which terms appear
        groups = linked(sums, {CONSTANT} if intercept else set())
        if max(map(len, groups)) <= MAX_LINKED:
            polynomials = {c: Newton.through(table.numbers(c), top[c]) for c in top}
            terms = list({term: 0 for total in sums for term in total if term != CONSTANT})
            shake = {
                c: table.rounding[table.positions[c]] * max(-p.low, p.high) * p.scales[0]
                for c, p in polynomials.items()
            }
            blur = [
                sum(shake[c] for c, _ in t.degrees) + sum(_blur(f, table) for f in t.factors)
                for t in terms
            ]
            return PolynomialDesign(basis, intercept, np.array(blur), polynomials, terms, groups)
    return Design(basis, intercept, np.array([_blur(f, table) for f in basis.each]))
