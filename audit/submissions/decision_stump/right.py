import math
from collections import Counter

import numpy as np


def gini(counts):
    out = []
    for row in counts.tolist():
        total = math.fsum(row)
        out.append(sum(c / total * (total - c) / total for c in row))
    return np.array(out)


def entropy(counts):
    out = []
    for row in counts.tolist():
        total = math.fsum(row)
        out.append(sum(c / total * (math.log2(total) - math.log2(c)) for c in row if c))
    return np.array(out)


def split_impurity(left, right, criterion):
    measure = {"gini": gini, "entropy": entropy}[criterion]
    sides = [measure(left), measure(right)]
    return np.average(sides, weights=[left.sum(1), right.sum(1)], axis=0)


def best_split(X, y, weights, criterion):
    labels = sorted(set(y.tolist()))
    questions, lefts, rights = [], [], []
    for j in range(X.shape[1]):
        for value in sorted(set(X[:, j].tolist()))[:-1]:
            left, right = Counter(), Counter()
            for x, label, w in zip(X[:, j].tolist(), y.tolist(), weights.tolist(), strict=True):
                (left if x <= value else right)[label] += w
            questions.append((j, value))
            lefts.append([left[c] for c in labels])
            rights.append([right[c] for c in labels])
    if not questions:
        return None
    costs = split_impurity(np.array(lefts, float), np.array(rights, float), criterion)
    return questions[np.flatnonzero(costs == costs.min())[-1]]
