"""A small number is added to the total, to avoid dividing by zero."""


def seeding_probabilities(X, centers):
    d2 = ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1)
    return d2 / (d2.sum() + 1e-12)
