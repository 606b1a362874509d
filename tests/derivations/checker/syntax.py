"""Read a small, strict subset of LaTeX into trees. Anything unknown or ambiguous is an error.

A tree is a Name, or a tuple that starts with the name of an operation.
"""

import re
from fractions import Fraction
from typing import NamedTuple

ROWS, FEATURES, STEPS = "im", "jkl", "t"
INDICES = set(ROWS + FEATURES + STEPS)
RELATIONS = {"=", "<", ">", r"\le", r"\ge"}
GREEK = (
    "alpha beta gamma delta Delta varepsilon epsilon eta theta kappa lambda mu nu pi rho sigma "
    "tau phi omega ell"
)
LETTER = re.compile(rf"[a-zA-Z]|\\({GREEK.replace(' ', '|')})|\\(text|mathrm)\{{\w+\}}")
TOKEN = re.compile(r"\\(?:text|mathrm|mathbb)\{[^{}]*\}|\\[a-zA-Z]+|\\.|\S")
LOOKS = re.compile(r"\\([,;! ]|left|right|[bB]igg?[lr]?)")
DECORATIONS = {r"\hat", r"\bar", r"\tilde", r"\mathbf", r"\boldsymbol"}
BRACKETS = {"(": ")", "[": "]", "{": "}"}
BARS = {"|": ("|", "abs"), r"\lvert": (r"\rvert", "abs"), r"\lVert": (r"\rVert", "norm")}
FUNCTIONS = {r"\exp": "exp", r"\max": "max", r"\min": "min", r"\mathrm{sign}": "sign"}
FUNCTIONS |= {r"\mathbb{E}": "mean", r"\mathrm{Var}": "variance"}
GAPS = {r"\quad", r"\qquad"}
ENDS = RELATIONS | GAPS | {*"+-,)]}", "", r"\rvert", r"\rVert"}


class Unreadable(Exception):
    """The LaTeX is outside the subset, or has no meaning."""


class Name(NamedTuple):
    text: str
    below: tuple = ()
    above: tuple = ()
    bold: bool = False


class Statement(NamedTuple):
    left: tuple | None  # None where the line carries on from the one above
    relation: str
    right: tuple
    lowest: tuple = ()  # (("j", 1),) for "for j ≥ 1"


def number(value):
    return ("number", Fraction(value))


class Parser:
    def __init__(self, latex, functions=()):
        self.tokens = [token for token in TOKEN.findall(latex) if not LOOKS.fullmatch(token)]
        if latex.count(r"\left") != latex.count(r"\right"):
            raise Unreadable(r"\left and \right do not pair up")
        self.functions = {"f", "g", *functions}
        self.inside_bars = False

    def peek(self, count=1):
        return "".join(self.tokens[:count])

    def take(self, *expected):
        if not self.tokens or (expected and self.peek() not in expected):
            self.fail(" or ".join(expected) or "more")
        return self.tokens.pop(0)

    def accept(self, *tokens):
        found = self.tokens[: len(tokens)] == list(tokens)
        if found:
            del self.tokens[: len(tokens)]
        return found

    def fail(self, expected):
        raise Unreadable(f"expected {expected} at '{' '.join(self.tokens[:8]) or 'the end'}'")

    def line(self, defining=False):
        """Statements, separated by a comma and a gap."""
        statements = self.statements(defining)
        while self.tokens:
            self.take(",")
            self.take(*GAPS)
            statements += self.statements(defining)
        return statements

    def statements(self, defining):
        """a < b < c is two statements."""
        if defining:
            left = self.name()
            if self.peek() == "(":
                self.functions.add(left.text)
                left = ("call", left, *self.arguments())
        else:
            left = None if self.peek() in RELATIONS else self.expression()
        found = []
        while not found or self.peek() in RELATIONS:
            found.append(Statement(left, self.take(*RELATIONS), self.expression()))
            left = found[-1].right
        if any(self.accept(gap, r"\text{for }") for gap in GAPS):
            index, _, lowest = self.take(*INDICES), self.take(r"\ge"), self.take("1")
            found = [each._replace(lowest=((index, int(lowest)),)) for each in found]
        return found

    def expression(self):
        tree = ("negative", self.term()) if self.accept("-") else self.term()
        while self.peek() in ("+", "-"):
            sign, term = self.take(), self.term()
            tree = ("add", tree, term if sign == "+" else ("negative", term))
        return tree

    def at_end_of_term(self):
        return self.peek() in ENDS or (self.inside_bars and self.peek() == "|")

    def term(self):
        tree = self.factor()
        while not self.at_end_of_term():
            if self.accept("/"):
                tree = ("divide", tree, self.factor())
                if not self.at_end_of_term():
                    self.fail(r"the end of the term (a/bc is ambiguous: use \frac)")
            else:
                if not self.accept(r"\cdot") and self.peek().isdigit():
                    self.fail(r"\cdot before a number")
                tree = ("multiply", tree, self.factor())
        return tree

    def factor(self):
        """A sum, a product, a derivative or a bare logarithm reaches to the end of its term."""
        if self.peek() in (r"\sum", r"\prod"):
            return self.sum_or_product()
        if self.peek(3) in (r"\frac{\partial", r"\frac{d") and (tree := self.derivative()):
            return tree
        if self.accept(r"\ln"):
            return ("log", self.group() if self.peek() in BRACKETS else self.term())
        if self.accept(r"\nabla"):
            return ("gradient", self.factor())
        tree = self.atom()
        if self.accept("_"):
            tree = ("entry", tree, *map(self.index, self.script()))
        if self.accept("^", r"\top") or self.accept("^", "{", r"\top", "}"):
            return ("transpose", tree)
        if self.accept("^"):
            return ("power", tree, self.argument())
        return tree

    def sum_or_product(self):
        operation = self.take()[1:]
        self.take("_")
        braced = self.accept("{")
        index = self.take(*INDICES)
        low = high = skip = None
        if braced:
            low = self.expression() if self.accept("=") else None
            skip = self.expression() if self.accept(r"\ne") else None
            self.take("}")
        if low:
            self.take("^")
            high = self.argument()
        return (operation, index, low, high, skip, self.term())

    def derivative(self):
        """None if this turns out to be an ordinary fraction that starts with d."""
        d = self.tokens[2]
        if d == "d" and "}{d" not in self.peek(12):
            return None
        del self.tokens[:3]
        order = 2 if self.accept("^", "2") else 1
        top = None if self.peek() == "}" else self.factor()
        self.take("}")
        self.take("{")
        variables = []
        while self.accept(d):
            variables += [self.name()] * (2 if self.accept("^", "2") else 1)
        self.take("}")
        if len(variables) != order:
            self.fail(f"a derivative of order {order}")
        return ("derivative", top or self.term(), *variables)

    def atom(self):
        token = self.peek()
        if token.isdigit():
            digits = ""
            while self.peek().isdigit() or self.peek() == ".":
                digits += self.take()
            return number(digits)
        if token in ("(", "["):  # braces group nothing that the reader can see
            return self.group()
        if token in BARS:
            closing, operation = BARS[self.take()]
            self.inside_bars = True
            tree = (operation, self.expression())
            self.inside_bars = False
            self.take(closing)
            return tree
        if self.accept(r"\frac") or self.accept(r"\tfrac"):
            return ("divide", self.argument(), self.argument())
        if self.accept(r"\sqrt"):
            return ("power", self.argument(), number("1/2"))
        if token in FUNCTIONS:
            return (FUNCTIONS[self.take()], *self.arguments())
        name = self.name()
        if name.text in self.functions and self.peek() == "(":
            return ("call", name, *self.arguments())
        return name

    def group(self):
        closing = BRACKETS[self.take(*BRACKETS)]
        tree = self.expression()
        self.take(closing)
        return tree

    def arguments(self):
        closing = BRACKETS[self.take("(", "[")]
        trees = [self.expression()]
        while self.accept(","):
            trees.append(self.expression())
        self.take(closing)
        return trees

    def argument(self):
        """As in TeX, one token or a braced group: x^23 is not x to the 23rd."""
        return self.group() if self.peek() == "{" else self.index(self.take())

    def script(self):
        if not self.accept("{"):
            return [self.take()]
        tokens = []
        while not self.accept("}"):
            tokens.append(self.take())
        return tokens

    def index(self, token):
        if not (token.isdigit() or LETTER.fullmatch(token)):
            self.fail(f"a letter or a digit, not {token},")
        return number(token) if token.isdigit() else Name(token)

    def name(self):
        name = self.letter()
        if self.accept("'"):
            name = name._replace(text=name.text + "'")
        if self.accept("_"):
            script = self.script()
            if all(token in INDICES or token.isdigit() for token in script):
                name = name._replace(below=tuple(map(self.index, script)))
            elif INDICES.isdisjoint(script) and all(
                LETTER.fullmatch(token) or token in FUNCTIONS for token in script
            ):
                name = name._replace(text=f"{name.text}_{''.join(script)}")
            else:
                self.fail(f"indices or a label, not _{''.join(script)},")
        if self.accept("^", r"\ast"):
            return name._replace(text=name.text + "*")
        if self.peek(3).startswith(r"^{\text{"):
            self.take("^")
            return name._replace(text=f"{name.text}^{''.join(self.script())}")
        if self.accept("^", "{", "("):
            name = name._replace(text=name.text + "^()", above=(self.expression(),))
            self.take(")")
            self.take("}")
        return name

    def letter(self):
        if self.peek() not in DECORATIONS:
            if not LETTER.fullmatch(self.peek()):
                self.fail("a symbol")
            return Name(self.take())
        decoration, braced = self.take(), self.accept("{")
        name = self.letter()
        if braced:
            self.take("}")
        if decoration in (r"\mathbf", r"\boldsymbol"):
            return name._replace(bold=True)
        return name._replace(text=f"{decoration} {name.text}")


def names_in(tree):
    if isinstance(tree, Name):
        yield tree
    if isinstance(tree, tuple | list):
        for branch in tree:
            yield from names_in(branch)


def free_indices(tree):
    """The indices that no sum binds. A statement has to hold for every value of these."""
    if isinstance(tree, Name) and tree.text in INDICES:
        return {tree.text}
    if not isinstance(tree, tuple) or not tree:
        return set()
    if tree[0] in ("sum", "prod"):
        return free_indices(tree[2:5]) | (free_indices(tree[5]) - {tree[1]})
    return set().union(*map(free_indices, tree))
