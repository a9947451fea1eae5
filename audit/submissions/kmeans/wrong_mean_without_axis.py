"""The mean of a cluster is taken over all its entries, not down the columns."""


def update(X, labels, centers):
    moved = centers.copy()
    for j in set(labels):
        moved[j] = X[labels == j].mean()
    return moved
