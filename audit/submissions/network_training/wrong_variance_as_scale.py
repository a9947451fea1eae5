"""Passes the variance where normal wants a standard deviation."""

import itertools

import numpy as np


def initialize(sizes, rng):
    return [(rng.normal(0, 2 / a, (b, a)), np.zeros(b)) for a, b in itertools.pairwise(sizes)]
