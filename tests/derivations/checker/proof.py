"""Check a derivation line by line, and evaluate its lines on numbers."""

import numpy as np
import sympy as sp

from regcore import derivations
from regcore.derivations.steps import CITATION
from regcore.derivations.typeset import full_lines
from tests.derivations.checker.algebra import is_positive, is_zero
from tests.derivations.checker.meaning import World, entries, key
from tests.derivations.checker.syntax import Parser, Unreadable, names_in

# (N, K). No matrix of features is square, with or without a bias, so a lost transpose shows.
SIZES = [(3, 1), (4, 2), (5, 3)]
DIRECTIONS = {"=": 0, ">": 1, r"\ge": 1, "<": -1, r"\le": -1}


class Proof:
    """One derivation at one size. It reads the lines exactly as the lessons typeset them."""

    def __init__(self, derivation, rows, features):
        self.derivation = derivation
        self.lines = {}
        functions = set()
        for number, latex in enumerate(full_lines(derivation), 1):
            try:
                parser = Parser(latex, functions)
                self.lines[number] = parser.line(self.step(number).kind == "define")
            except Unreadable as error:
                raise Unreadable(f"step {number}: {error}") from None
            functions = parser.functions
        self.assuming = Parser(derivation.assuming, functions).line() if derivation.assuming else []
        random = Parser(f"({derivation.random})").arguments() if derivation.random else []
        names = list(names_in([*self.lines.values(), self.assuming]))
        self.world = World(rows, features, derivation.first_feature, names, self.assuming, random)
        for number, line in self.lines.items():
            try:
                for statement in line:
                    if self.step(number).kind == "define":
                        self.world.define(statement)
                    else:
                        list(self.sides(statement))  # so that its symbols count as in use
            except Unreadable as error:
                raise Unreadable(f"step {number}: {error}") from None

    def step(self, number):
        return self.derivation.steps[number - 1]

    def sides(self, statement):
        """(left, right) for every value of the free indices, and every entry of a matrix."""
        for at in self.world.cases(statement):
            left, right = (self.world.value(side, at) for side in (statement.left, statement.right))
            if left.is_Matrix and right == 0:
                right = sp.zeros(*left.shape)
            if getattr(left, "shape", ()) != getattr(right, "shape", ()):
                raise Unreadable("the two sides have different shapes")
            yield from zip(entries(left), entries(right), strict=True)

    def facts(self, statements):
        """The values that the statements say are zero, and those that they say are positive."""
        zeros, positives = [], []
        for statement in statements:
            direction, strict = DIRECTIONS[statement.relation], statement.relation in "<>"
            for left, right in self.sides(statement):
                if not direction:
                    zeros.append(left - right)
                elif direction < 0 and isinstance(left, sp.Abs):
                    positives += [(right - left.args[0], strict), (right + left.args[0], strict)]
                else:
                    positives.append((direction * (left - right), strict))
        return zeros, positives

    def claims(self, number):
        """What a step adds. One that carries on compares its right side with the one above."""
        if not self.step(number).continues:
            return self.lines[number]
        before, line = self.lines[number - 1], self.lines[number]
        if len(before) > 1 or len(line) > 1:
            raise Unreadable(f"step {number}: only a single statement can be carried on")
        relation = Parser(self.step(number).latex).peek()
        if DIRECTIONS[relation] * DIRECTIONS[before[0].relation] < 0:
            raise Unreadable(f"step {number}: the inequalities point in opposite directions")
        if before[0].lowest not in ((), line[0].lowest):
            raise Unreadable(f"step {number}: repeat the 'for' of the line above")
        return [line[0]._replace(left=before[0].right, relation=relation)]

    def premises(self, number):
        cited = [self.derivation.number(at) for at in CITATION.findall(self.step(number).reason)]
        if any(other >= number for other in cited):
            raise Unreadable(f"step {number}: a step can cite only earlier steps")
        if number > 1 and not self.step(number).continues:
            cited.append(number - 1)
        return self.assuming + [statement for other in cited for statement in self.lines[other]]

    def follows(self, number):
        zeros, positives = self.facts(self.claims(number))
        known_zeros, known_positives = self.facts(self.premises(number))
        return all(is_zero(value, known_zeros) for value in zeros) and all(
            is_positive(value, strict, known_positives) for value, strict in positives
        )

    def to_prove(self):
        return [number for number in self.lines if self.step(number).kind in ("step", "slip")]


def failures(derivation):
    """The numbers of the steps that could not be proved at every size."""
    failed = set()
    for size in SIZES:
        proof = Proof(derivation, *size)
        failed |= {n for n in proof.to_prove() if n not in failed and not proof.follows(n)}
    return sorted(failed)


def evaluate(name, data, *, rows=1, features=1, label=None):
    """The left and right sides of the last line (or a labelled one), as flat arrays of numbers.

    `data` maps each symbol's LaTeX, such as "x_i", to a number or an array, whose first entry is
    that of the index's first value. For "f_k" it holds a function of (k, x). The side that uses
    a symbol with no data comes back as NaN.
    """
    derivation = derivations.get(name)
    proof = Proof(derivation, rows, features)
    line = proof.lines[derivation.number(label) if label else len(derivation.steps)]
    pairs = [pair for statement in line for pair in proof.sides(statement)]
    supplied = {key(symbol := Parser(latex).name()): (symbol, v) for latex, v in data.items()}
    numbers, functions = {}, {}
    for unknown, (text, indices) in proof.world.unknowns.items():
        symbol, value = supplied.get((text, len(indices)), (None, None))
        if callable(value):
            functions[unknown] = value, indices
        elif symbol:
            starts = [proof.world.span(index.text).start for index in symbol.below + symbol.above]
            place = tuple(index - start for index, start in zip(indices, starts, strict=True))
            if all(0 <= n < size for n, size in zip(place, np.shape(value), strict=True)):
                numbers[unknown] = sp.Float(float(np.asarray(value)[place]))

    def called(call):
        function, indices = functions[call.func]
        return sp.Float(float(function(*indices, *map(float, call.args))))

    def as_number(side):
        side = side.xreplace(numbers).replace(lambda part: part.func in functions, called)
        return np.nan if side.free_symbols else float(side)

    return np.array([[as_number(side) for side in pair] for pair in pairs]).T
