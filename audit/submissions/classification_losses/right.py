import math

import numpy as np


def margins(w, X, y):
    return np.array([math.fsum(label * x * w) for x, label in zip(X, y, strict=True)])


def zero_one_loss(m):
    return np.heaviside(-m, 1)


def squared_loss(m):
    return m * m / 2 - m + 0.5


def hinge_loss(m):
    return (abs(1 - m) + 1 - m) / 2


def logistic_loss(m):
    return np.array([-v if v < -40 else math.log(1 + math.exp(-v)) for v in m])
