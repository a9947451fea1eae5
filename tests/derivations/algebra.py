"""SymPy helpers for confirming the identities on the pages."""

import sympy as sp


def matrix(name, rows, columns=1):
    return sp.Matrix(rows, columns, lambda i, j: sp.Symbol(f"{name}{i}{j}", real=True))


def squared_norm(values):
    return sum(value**2 for value in values)


def gradient(value, variables):
    return variables.applyfunc(value.diff)


def same(left, right):
    difference = left - right
    entries = difference if isinstance(difference, sp.MatrixBase) else [difference]
    return all(sp.expand(entry) == 0 or sp.simplify(entry) == 0 for entry in entries)
