import math


def seeding_probabilities(X, centers):
    weights = []
    for row in X.tolist():
        weights.append(min(math.dist(row, center) for center in centers) ** 2)
    if sum(weights) == 0:
        return [1 / len(X)] * len(X)
    return [weight / sum(weights) for weight in weights]


def kmeans_plus_plus(X, k, rng):
    rows = X.tolist()
    centers = [rows[rng.permutation(len(X))[-1]]]
    while len(centers) < k:
        chances = seeding_probabilities(X, centers)
        # Rejection sampling: propose any row, and keep it in proportion to its chance.
        i = int(rng.random() * len(X))
        while rng.random() >= chances[i] / max(chances):
            i = int(rng.random() * len(X))
        centers.append(rows[i])
    return centers
