import math

import numpy as np


def prox_l0(z, t):
    return np.array([min((v, 0.0), key=lambda w: (w - v) ** 2 / 2 + t * (w != 0)) for v in z])


def prox_l1(z, t):
    return np.array([sorted([v - t, 0.0, v + t])[1] for v in z])


def prox_l2(z, t):
    return np.linalg.solve(np.diag([1.0 + t] * len(z)), z)


def prox_linf(z, t):
    sizes = [abs(v) for v in z]
    if math.fsum(sizes) <= t:
        return 0.0 * z
    low, high = 0.0, max(sizes)
    for _ in range(70):
        middle = (low + high) / 2
        if sum(s - middle for s in sizes if s > middle) > t:
            low = middle
        else:
            high = middle
    return np.array([math.copysign(min(abs(v), high), v) for v in z])
