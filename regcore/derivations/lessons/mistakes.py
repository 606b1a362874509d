"""Derivations with exactly one wrong step each, for spot-the-mistake exercises."""

from regcore.derivations.steps import Derivation, define, given, slip, step

suspect_gradient = Derivation(
    "One of these steps is wrong",
    [
        [
            define(
                "Write the loss with the data first. Squaring makes that the same loss.",
                r"L = \sum_i \bigl( y_i - (b + w x_i) \bigr)^2",
            ),
            step(
                "Differentiate one term at a time.",
                r"\frac{\partial L}{\partial b}"
                r" = \sum_i \frac{\partial}{\partial b} \bigl( y_i - (b + w x_i) \bigr)^2",
            ),
            slip("Apply the chain rule.", r"= \sum_i 2 \bigl( y_i - (b + w x_i) \bigr)"),
            step(
                "Take out the 2, and split the sum.",
                r"= 2 \Bigl( \sum_i y_i - N b - w \sum_i x_i \Bigr)",
            ),
        ]
    ],
)

suspect_normal_equations = Derivation(
    "One of these steps is wrong",
    [
        [
            given(
                "Start where the derivative with respect to each $w_j$ is zero.",
                r"2 \sum_i \Bigl( \sum_k w_k f_k(x_i) - y_i \Bigr) f_j(x_i) = 0",
            ),
            slip(
                "Halve it, multiply out the bracket, and move the terms in $y$ over.",
                r"\sum_i \sum_k w_k f_k(x_i) f_j(x_i) = \sum_i y_i f_j(x_j)",
            ),
            step(
                "Swap the order of the sums.",
                r"\sum_k \sum_i w_k f_k(x_i) f_j(x_i) = \sum_i y_i f_j(x_j)",
            ),
            step(
                "Take $w_k$ out of the inner sum.",
                r"\sum_k w_k \sum_i f_k(x_i) f_j(x_i) = \sum_i y_i f_j(x_j)",
            ),
        ]
    ],
)

suspect_ridge = Derivation(
    "One of these steps is wrong",
    [
        [
            define(
                "Fit a line through the origin, with a penalty on its slope.",
                r"L = \sum_i (w x_i - y_i)^2 + \lambda w^2",
            ),
            step(
                "Differentiate the two pieces separately.",
                r"\frac{dL}{dw} = \sum_i \frac{d}{dw} (w x_i - y_i)^2 + \lambda \frac{d}{dw} w^2",
            ),
            slip("Work out each derivative.", r"= \sum_i 2 (w x_i - y_i) \, x_i + \lambda w"),
            step(
                "Gather the terms in $w$.",
                r"= w \Bigl( 2 \sum_i x_i^2 + \lambda \Bigr) - 2 \sum_i x_i y_i",
            ),
        ]
    ],
)
