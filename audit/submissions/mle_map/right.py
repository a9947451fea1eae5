import math
from fractions import Fraction

import numpy as np


def gaussian_nll(w, X, y, sigma):
    return -gaussian_log_prior([t - row @ w for row, t in zip(X, y, strict=True)], sigma)


def laplace_nll(w, X, y, b):
    return -laplace_log_prior([t - row @ w for row, t in zip(X, y, strict=True)], b)


def gaussian_log_prior(w, tau):
    return -math.fsum(((v / tau) ** 2 + math.log(math.tau)) / 2 + math.log(tau) for v in w)


def laplace_log_prior(w, b):
    return math.fsum(math.log(0.5 / b) - abs(v / b) for v in w)


def categorical_map(counts, a):
    votes = [int(c) + Fraction(a) - 1 for c in counts]
    return np.array([float(v / sum(votes)) for v in votes])
