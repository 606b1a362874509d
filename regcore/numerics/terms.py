"""Features as sums of terms, each a polynomial in some columns times other factors."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from ..features import Feature, Power, Product, Standard

Cell = tuple[int, ...]  # a group of rows (see cells.py), or () for all of them


class Term(NamedTuple):
    degrees: frozenset[tuple[Hashable, int]] = frozenset()  # (column, degree) pairs
    factors: tuple[Feature, ...] = ()
    cell: Cell = ()

    def times(self, other: "Term") -> "Term":
        degrees = Counter(dict(self.degrees)) + Counter(dict(other.degrees))
        factors = sorted(self.factors + other.factors, key=lambda factor: factor.name)
        return Term(frozenset(degrees.items()), tuple(factors))


Sum = dict[Term, Decimal]
Tables = dict[tuple[Cell, Hashable], list[list[Decimal]]]
CONSTANT = Term()


def expand(feature: Feature) -> Sum:
    """The feature, multiplied out."""
    total: Sum = defaultdict(Decimal)
    if isinstance(feature, Power):
        total[Term(frozenset([(feature.columns[0], feature.degree)]))] += 1
    elif isinstance(feature, Product):
        for (left, a), (right, b) in product(*(expand(part).items() for part in feature.parts)):
            total[left.times(right)] += a * b
    elif isinstance(feature, Standard):
        total.update(expand(feature.parts[0]))
        total[CONSTANT] -= Decimal(feature.mean)
        total = {term: a / Decimal(feature.deviation) for term, a in total.items()}
    else:
        total[Term(factors=(feature,))] += 1
    return total


def substitute(total: Sum, tables: Tables) -> Sum:
    """The same sum in other polynomials: tables[cell, column][k] is the old kth in the new."""
    result: Sum = defaultdict(Decimal)
    for term, coefficient in total.items():
        pieces = [(CONSTANT.degrees, coefficient)]
        for column, k in sorted(term.degrees, key=repr):
            pieces = [
                (degrees | {(column, j)} if j else degrees, share * a)
                for degrees, share in pieces
                for j, a in enumerate(tables[term.cell, column][k])
            ]
        for degrees, share in pieces:
            result[Term(degrees, term.factors, term.cell)] += share
    return result
