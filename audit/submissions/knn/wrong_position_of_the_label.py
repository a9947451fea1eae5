"""The vote returns the winner's position among the neighbours' labels, not the label."""

import numpy as np


def knn_classify(X, y, X_new, k):
    out = []
    for x in X_new:
        near = np.argsort(((X - x) ** 2).sum(axis=1))[:k]
        _, counts = np.unique(y[near], return_counts=True)
        out.append(np.argmax(counts))
    return np.array(out)
