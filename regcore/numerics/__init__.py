"""What makes `fit` exact and fast. Nothing here changes which problem is solved.

design.py picks columns that are safe to compute with (polynomial_design.py, for powers).
summary.py shrinks their rows to a small triangle. rank.py finds what the data determine, ridge.py
solves the small problem, and refine.py corrects the answer against the rows. docs/numerics.md
tells the whole story.
"""
