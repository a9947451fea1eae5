import math


def margins(w, X, y):
    return [y[i] * sum(X[i][j] * w[j] for j in range(len(w))) for i in range(len(y))]


def zero_one_loss(m):
    return [margin <= 0 for margin in m]


def squared_loss(m):
    return [0.5 * margin * margin - margin + 0.5 for margin in m]


def hinge_loss(m):
    return [1 - margin if margin < 1 else 0 for margin in m]


def logistic_loss(m):
    return [-margin if margin < -30 else math.log(1 + math.exp(-margin)) for margin in m]
