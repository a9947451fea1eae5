import math

import numpy as np


def seeding_probabilities(X, centers):
    squares = [min(math.dist(x, c) for c in centers.tolist()) ** 2 for x in X.tolist()]
    total = math.fsum(squares)
    return np.array([s / total if total else 1 / len(X) for s in squares])


def kmeans_plus_plus(X, k, rng):
    chosen = [rng.permutation(len(X))[-1]]
    while len(chosen) < k:
        p = seeding_probabilities(X, X[chosen])
        chosen.append(np.argmax(p / rng.exponential(size=len(X))))
    return X[chosen]
