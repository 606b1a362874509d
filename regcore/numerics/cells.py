"""Groups of rows that each need Newton polynomials of their own, since they have their own curve.

A switch is a feature that is 1 or 0. A family of switches s_1, ..., s_m makes m + 1 cells: one for
each, and 1 − Σ s for the rest. The cells add up to 1, so any term is a sum of one for each cell.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import prod

import numpy as np

from ..families import Bins
from ..features import Curve, Feature, Indicator, Power, power
from ..inputs import Array
from ..table import Table
from .terms import CONSTANT, Cell, Sum, Term, expand

MAX_CELLS = 200


@dataclass(frozen=True)
class Cells:
    families: tuple[tuple[Feature, ...], ...] = ()
    crossed: frozenset[Hashable] = frozenset()  # the columns and factors that meet a switch
    complete: bool = True  # or were some families left out?

    @classmethod
    def of(cls, terms: list[Term], table: Table, by_value: bool) -> "Cells":
        """Indicators and bins that multiply a power; `by_value`, columns of 0 and 1 as well."""
        products = [parts for term in terms if term.degrees and len(parts := _parts(term)) > 1]
        found: dict[Hashable, list[Feature]] = defaultdict(list)
        taken = np.zeros(len(table))
        for part in dict.fromkeys(part for parts in products for part in parts):
            if isinstance(part, Indicator) or isinstance(part, Curve) and part.f is Bins.shape:
                found[isinstance(part, Curve), part.columns].append(part)
            elif _is_switch(part, terms, table):
                overlaps = (taken * part(table)).any()
                found[part if overlaps else None].append(part)
                taken += 0 if overlaps else part(table)
        families: list[tuple[Feature, ...]] = []
        for family in map(tuple, found.values()):
            few = prod(len(each) + 1 for each in [*families, family]) <= MAX_CELLS
            allowed = by_value or not isinstance(family[0], Power)
            if (
                few
                and allowed
                and all(sum(part in family for part in _parts(t)) < 2 for t in terms)
            ):
                families.append(family)
        switches = {_key(switch) for family in families for switch in family}
        crossed = set(switches)
        for parts in products * 3:
            if crossed.intersection(keys := [_key(part) for part in parts]):
                crossed.update(keys)
        return cls(tuple(families), frozenset(crossed - switches), len(families) == len(found))

    @property
    def each(self) -> list[Cell]:
        """For each family, 0 for the rest or k for its kth switch."""
        return list(product(*(range(len(family) + 1) for family in self.families)))

    def values(self, table: Table) -> dict[Cell, Array]:
        switches = [[switch(table) for switch in family] for family in self.families]
        choices = [[1 - sum(family), *family] for family in switches]
        return dict(zip(self.each, map(prod, product(*choices)), strict=True))  # type: ignore[arg-type]

    def split(self, total: Sum, intercept: bool) -> Sum:
        """The same sum, with each term that meets a switch shared out among the cells."""
        result: Sum = defaultdict(Decimal)
        switches = {switch for family in self.families for switch in family}
        for term, coefficient in total.items():
            parts = _parts(term)
            meets = any(_key(part) in self.crossed or part in switches for part in parts)
            if not meets and (parts or intercept):
                result[term] += coefficient
                continue
            choices = []
            for family in self.families:
                choices.append([k + 1 for k, s in enumerate(family) if s in parts])
                choices[-1] = choices[-1] or list(range(len(family) + 1))
                parts = [part for part in parts if part not in family]
            keys = set(map(_key, parts))
            degrees = frozenset(pair for pair in term.degrees if pair[0] in keys)
            for cell in product(*choices):
                result[Term(degrees, tuple(f for f in term.factors if f in keys), cell)] += (
                    coefficient
                )
        return result

    def joined(self, total: Sum) -> Sum:
        """The reverse of `split`."""
        result: Sum = defaultdict(Decimal)
        for term, coefficient in total.items():
            pieces = [(term._replace(cell=()), coefficient)]
            for family, k in zip(self.families, term.cell, strict=False):
                switches = [next(iter(expand(switch))) for switch in family]
                parts = [(switches[k - 1], 1)] if k else [(CONSTANT, 1), *product(switches, [-1])]
                pieces = [(t.times(s), a * b) for t, a in pieces for s, b in parts]
            for piece, share in pieces:
                result[piece] += share
        return result


def _parts(term: Term) -> list[Feature]:
    return [*(power(*pair) for pair in sorted(term.degrees, key=repr)), *term.factors]


def _key(part: Feature) -> Hashable:
    return part.columns[0] if isinstance(part, Power) else part


def _is_switch(part: Feature, terms: list[Term], table: Table) -> bool:
    degrees = {k for term in terms for label, k in term.degrees if label == _key(part)}
    return degrees == {1} and bool(np.isin(part(table), [0, 1]).all())
