"""The vocabulary in which checks are written. docs/guides/adding-an-exercise.md explains it."""

from mlkata.kit.calculus import (
    expect_convex,
    expect_gradient,
    expect_minimum,
    expect_subgradient,
    is_minimum,
    numeric_gradient,
)
from mlkata.kit.calls import Spy, unshown
from mlkata.kit.cases import samples
from mlkata.kit.draw import Draw, generator
from mlkata.kit.expect import close, expect, expect_at_most, expect_close, expect_equal
from mlkata.kit.failure import Failure
from mlkata.kit.function import learner
from mlkata.kit.oracle import oracle
from mlkata.kit.results import (
    Anything,
    Boolean,
    Booleans,
    Floats,
    Indices,
    Integer,
    Integers,
    ListOf,
    Maybe,
    Number,
    Parts,
    Predictor,
    Record,
)

__all__ = [
    "Anything",
    "Boolean",
    "Booleans",
    "Draw",
    "Failure",
    "Floats",
    "Indices",
    "Integer",
    "Integers",
    "ListOf",
    "Maybe",
    "Number",
    "Parts",
    "Predictor",
    "Record",
    "Spy",
    "close",
    "expect",
    "expect_at_most",
    "expect_close",
    "expect_convex",
    "expect_equal",
    "expect_gradient",
    "expect_minimum",
    "expect_subgradient",
    "generator",
    "is_minimum",
    "learner",
    "numeric_gradient",
    "oracle",
    "samples",
    "unshown",
]
