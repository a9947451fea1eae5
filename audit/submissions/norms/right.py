import math
import statistics

import numpy as np


def l1_norm(v):
    return math.fsum(x if x > 0 else -x for x in v)


def l2_norm(v):
    return math.hypot(*v)


def linf_norm(v):
    return max(max(v), -min(v))


def l0_norm(v):
    return len(v) - list(v).count(0)


def frobenius_norm(A):
    return np.trace(A @ A.T) ** 0.5


def best_l2_constant(y):
    mean = 0.0
    for count, value in enumerate(y, 1):
        mean += (value - mean) / count
    return mean


def best_l1_constant(y):
    return statistics.median_high(y)


def best_linf_constant(y):
    ordered = sorted(y)
    return ordered[0] + (ordered[-1] - ordered[0]) / 2
