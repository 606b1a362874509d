"""Least squares in flat memory: each block of rows leaves a small summary, and summaries merge."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from .bases import Basis, Columns
from .features import Features
from .fit import conclude
from .inputs import number
from .model import Model
from .numerics.design import Design, PolynomialDesign, choose_design
from .numerics.ridge import System
from .numerics.summary import Summary, summarize
from .numerics.two_float import to_decimals
from .problem import prepare
from .progress import progress


@dataclass(frozen=True, eq=False, repr=False)
class BlockSummary:
    """All that least squares needs to know of some rows. Add two to summarise both."""

    design: Design
    summary: Summary

    @property
    def rows(self) -> int:
        return self.summary.rows

    def __repr__(self) -> str:
        return f"A summary of {self.rows:,} rows in {self.summary.triangle.size:,} numbers"

    def __add__(self, other: "BlockSummary") -> "BlockSummary":
        ours, theirs = self.design, other.design
        if ours.basis.names != theirs.basis.names or ours.intercept != theirs.intercept:
            raise ValueError(
                f"Summaries add only if their features and intercept agree, but one has "
                f"{ours.basis.names[:10]} and the other {theirs.basis.names[:10]}."
            )
        design = ours.widened(theirs)
        return BlockSummary(design, self._in(design).merge(other._in(design)))

    def _in(self, design: Design) -> Summary:
        if not (isinstance(self.design, PolynomialDesign) and isinstance(design, PolynomialDesign)):
            return self.summary
        return self.summary.changed(self.design.change_to(design))

    def fit(self, *, lam: float = 0.0) -> Model:
        """The model that `fit` would give on all the rows."""
        lam, system = number(lam, "lam"), System(self.design, self.summary)
        with self.design.precision():
            return conclude(system, lam, to_decimals(system.solve(lam)[0]), Decimal(0))


def summarize_block(
    x: Any,
    y: Any,
    basis: Basis | Features | None = None,
    *,
    intercept: bool = True,
    sample_weight: Any = None,
) -> BlockSummary:
    """The summary of one block of rows."""
    problem = prepare(x, y, basis, intercept, sample_weight)
    if not isinstance(basis, Features) and (basis or Columns()).learns(problem.table):
        raise ValueError(
            "basis would need to see all the rows first, to learn its centres, scales or "
            "categories. Give those explicitly, or pass basis.learn(some_rows)."
        )
    design = choose_design(problem.basis, problem.table, problem.intercept)
    return BlockSummary(
        design, summarize(design.values(problem.table), problem.y, problem.table.weights)
    )


def fit_chunks(
    chunks: Iterable[Any],
    basis: Basis | Features | None = None,
    *,
    lam: float = 0.0,
    intercept: bool = True,
) -> Model:
    """Fit an iterable of (x, y) or (x, y, sample_weight), reading each once."""
    lam, total = number(lam, "lam"), None
    for place, chunk in enumerate(progress(chunks, "Chunks")):
        if not isinstance(chunk, tuple | list) or len(chunk) not in (2, 3):
            raise ValueError(f"chunks must give pairs (x, y), but chunk {place} is not one.")
        x, y, weights = (*chunk, None)[:3]
        if np.size(y) == 0 == len(x) or weights is not None and not np.any(weights):
            continue
        try:
            block = summarize_block(x, y, basis, intercept=intercept, sample_weight=weights)
        except ValueError as error:
            raise ValueError(f"In chunk {place}: {error}") from error
        basis, total = block.design.basis, block if total is None else total + block
    if total is None:
        raise ValueError("chunks gave no rows. A generator is used up once it has been read.")
    return total.fit(lam=lam)
