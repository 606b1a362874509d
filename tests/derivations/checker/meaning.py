"""Turn trees into SymPy at one size, with every sum written out over symbolic data."""

import itertools
import math
import operator

import sympy as sp

from tests.derivations.checker.syntax import (
    FEATURES,
    INDICES,
    ROWS,
    Name,
    Unreadable,
    free_indices,
    number,
)

USUAL_SHAPES = {"X": "ik", "y": "i", r"\hat y": "i"}
SIGNS = {">": "positive", r"\ge": "nonnegative", "<": "negative", r"\le": "nonpositive"}
OPERATIONS = {
    "add": operator.add,
    "negative": operator.neg,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "transpose": lambda a: a.T if a.is_Matrix else a,
    "norm": lambda a: sp.sqrt(sum(entry**2 for entry in entries(a))),
    "abs": sp.Abs,
    "exp": sp.exp,
    "log": sp.log,
    "max": sp.Max,
    "min": sp.Min,
    "sign": sp.sign,
}


def entries(value):
    return list(value) if value.is_Matrix else [value]


def moment(symbol, power):
    return sp.Symbol(f"E[{symbol}^{power}]", real=True) if power else 1


def key(name):
    """w and w_k are different things, so a name is known by its count of indices too."""
    return name.text, len(name.below + name.above)


class World:
    """The symbols and definitions of one derivation, with N rows and K features."""

    def __init__(self, rows, features, first_feature, names, assuming, random):
        self.constants = {"N": rows, "K": features, "M": rows // 2, r"\pi": sp.pi}
        self.first_feature = first_feature
        self.random = {key(name) for name in random}
        self.signs = {
            key(left): SIGNS[relation]
            for left, relation, right, _ in assuming
            if isinstance(left, Name) and relation in SIGNS and right == number(0)
        }
        self.shapes = dict(USUAL_SHAPES)
        for name in reversed(names):  # the first use with indices gives a bold letter its shape
            if name.below and all(isinstance(index, Name) for index in name.below):
                self.shapes[name.text] = "".join(index.text for index in name.below)
        self.definitions = []
        self.unknowns = {}  # each SymPy symbol or function made so far: its (text, indices)

    def span(self, index):
        if index in ROWS:
            return range(1, self.constants["N"] + 1)
        if index in FEATURES:
            return range(self.first_feature, self.constants["K"] + 1)
        return range(4)

    def cases(self, statement):
        """Every choice of the free indices of a statement."""
        free = sorted(free_indices(statement))
        for values in itertools.product(*map(self.span, free)):
            at = dict(zip(free, values, strict=True))
            if all(at.get(index, lowest) >= lowest for index, lowest in statement.lowest):
                yield at

    def define(self, statement):
        left, relation, body, lowest = statement
        name, parameters = (left, ()) if isinstance(left, Name) else (left[1], left[2:])
        pattern = name.below + name.above
        letters = [index.text for index in pattern if isinstance(index, Name)]
        plain = all(isinstance(index, Name) or index[0] == "number" for index in pattern)
        if relation != "=" or lowest or not plain or len(set(letters)) < len(letters):
            raise Unreadable("a definition is 'symbol = ...', with plain indices; else use given")
        if name.text in INDICES or (name.text in self.constants and not pattern):
            raise Unreadable(f"{name.text} is reserved")
        for at in self.cases(statement):
            self.value(body, at)
            indices = self.indices(pattern, at)
            used = any(
                text == name.text and (name.bold or others == indices)
                for text, others in self.unknowns.values()
            )
            if used or self.definition(name.text, indices, name.bold):
                raise Unreadable(f"{name.text} is already in use, so it cannot be defined here")
        if not free_indices(body) <= free_indices(name):
            raise Unreadable(f"the definition of {name.text} has an index on its right side only")
        self.definitions.append((name, parameters, body))

    def definition(self, text, indices, bold=False):
        for name, parameters, body in self.definitions:
            if key(name) == (text, len(indices)) and name.bold == bold:
                pairs = list(zip(name.below + name.above, indices, strict=True))
                at = {index.text: value for index, value in pairs if isinstance(index, Name)}
                if self.indices(name.below + name.above, at) == indices:
                    return parameters, body, at
        return None

    def indices(self, trees, at):
        return tuple(int(self.value(tree, at)) for tree in trees)

    def value(self, tree, at):
        if isinstance(tree, Name):
            result = self.named(tree, at)
        elif tree[0] == "number":
            result = sp.Rational(tree[1])
        elif tree[0] in OPERATIONS:
            operands = [self.value(branch, at) for branch in tree[1:]]
            try:
                result = OPERATIONS[tree[0]](*operands)
            except (TypeError, sp.ShapeError) as error:
                raise Unreadable(f"the shapes do not fit: {error}") from error
        else:
            result = getattr(self, f"_{tree[0]}")(at, *tree[1:])
        return result[0] if result.is_Matrix and result.shape == (1, 1) else result

    def named(self, name, at):
        if name.text in INDICES:
            if name.text not in at or name != Name(name.text):
                raise Unreadable(f"{name.text} is reserved for an index, and has no value here")
            return sp.Integer(at[name.text])
        if name == Name(name.text) and name.text in self.constants:
            return sp.sympify(self.constants[name.text])
        indices = self.indices(name.below + name.above, at)
        if not name.bold:
            return self.scalar(name.text, indices)
        if found := self.definition(name.text, indices, bold=True):
            return self.value(*found[1:])
        shape = self.shapes.get(name.text.split("^")[0].rstrip("*'"))
        shape = self.shapes.get(name.text, shape) or ("jk" if name.text[0].isupper() else "k")
        spans = [self.span(index) for index in shape]
        text = r"\delta" if name.text == "I" else name.text
        cells = [self.scalar(text, cell + indices) for cell in itertools.product(*spans)]
        return sp.Matrix(cells).reshape(len(spans[0]), len(cells) // len(spans[0]))

    def scalar(self, text, indices):
        if text == r"\delta" and len(indices) == 2:
            return sp.Integer(int(indices[0] == indices[1]))
        if found := self.definition(text, indices):
            return self.value(*found[1:])
        if self.definition(text, (), bold=True):
            raise Unreadable(f"write an entry of the matrix {text} as (matrix)_{{jk}}")
        sign = self.signs.get((text, len(indices)), "real")
        symbol = sp.Symbol(f"{text}{list(indices) or ''}", **{sign: True})
        self.unknowns[symbol] = text, indices
        return symbol

    def variables(self, trees, at):
        found = [entry for tree in trees for entry in entries(self.value(tree, at))]
        if not all(entry.is_Symbol for entry in found):
            raise Unreadable(f"{found} should be plain symbols, with no definition")
        return found

    def _call(self, at, name, *arguments):
        indices = self.indices(name.below + name.above, at)
        values = [entry for tree in arguments for entry in entries(self.value(tree, at))]
        if found := self.definition(name.text, indices):
            parameters, body, inner = found
            variables = self.variables(parameters, inner)
            if len(variables) != len(values):
                raise Unreadable(f"{name.text} takes {len(variables)} arguments")
            return self.value(body, inner).xreplace(dict(zip(variables, values, strict=True)))
        function = sp.Function(f"{name.text}{list(indices) or ''}", real=True)
        self.unknowns[function] = name.text, indices
        return function(*values)

    def terms(self, at, index, low, high, skip, body):
        span = self.span(index)
        if low:
            first, last = self.indices((low, high), at)
            span = range(first, last + 1)
        skipped = self.indices([skip], at) if skip else ()
        return [self.value(body, at | {index: n}) for n in span if n not in skipped]

    def _sum(self, at, *parts):
        terms = self.terms(at, *parts) or [sp.S.Zero]
        return sum(terms[1:], terms[0])

    def _prod(self, at, *parts):
        return sp.Mul(*self.terms(at, *parts))

    def _derivative(self, at, body, *variables):
        return self.value(body, at).diff(*self.variables(variables, at))

    def _gradient(self, at, body):
        value = self.value(body, at)
        return sp.Matrix([value.diff(w) for w in self.variables([Name("w", bold=True)], at)])

    def _entry(self, at, body, *indices):
        matrix = self.value(body, at)
        matrix = matrix if matrix.is_Matrix else sp.Matrix([matrix])
        if not all(isinstance(index, Name) for index in indices):
            raise Unreadable("an entry of a matrix is chosen by index letters")
        spans = [self.span(index.text) for index in indices]
        if matrix.shape != (*map(len, spans), 1)[:2]:
            raise Unreadable(f"those indices do not fit a matrix of shape {matrix.shape}")
        place = [at[index.text] - span.start for index, span in zip(indices, spans, strict=True)]
        return matrix[(*place, 0)[:2]]

    def _mean(self, at, body):
        return self.expectation(self.value(body, at))

    def _variance(self, at, body):
        value = self.value(body, at)
        return self.expectation(value**2) - self.expectation(value) ** 2

    def expectation(self, value):
        """Exact for any distribution: each moment of each random symbol is one more unknown."""
        if not self.random:
            raise Unreadable("an expectation needs random= to say which symbols are random")
        random = [
            symbol
            for symbol, (text, indices) in self.unknowns.items()
            if (text, len(indices)) in self.random and value.has(symbol)
        ]
        if not random:
            return value
        polynomial = sp.ring(random, sp.EXRAW)[0].from_expr(value)
        if any(coefficient.has(*random) for coefficient in polynomial.values()):
            raise Unreadable("an expectation must be of a polynomial in the random symbols")
        return sp.S.Zero + sum(
            coefficient * math.prod(map(moment, random, powers))
            for powers, coefficient in polynomial.items()
        )
