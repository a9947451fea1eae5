import math
import random


def gini(counts):
    return [sum(count * (sum(row) - count) for count in row) / sum(row) ** 2 for row in counts]


def entropy(counts):
    return [sum(c / sum(row) * math.log(sum(row) / c, 2) for c in row if c) for row in counts]


def split_impurity(left, right, criterion):
    impurities = []
    for one, other in zip(left, right, strict=True):
        first, second = gini([one, other]) if criterion == "gini" else entropy([one, other])
        share = sum(one) / (sum(one) + sum(other))
        impurities.append(share * first + (1 - share) * second)
    return impurities


def best_split(X, y, weights, criterion):
    rows = list(zip(X.tolist(), y.tolist(), weights.tolist(), strict=True))
    classes = max(y) + 1
    tried = []
    for feature in range(X.shape[1]):
        for threshold in sorted(set(X[:, feature].tolist()))[:-1]:
            left, right = [0] * classes, [0] * classes
            for row, label, weight in rows:
                side = left if row[feature] <= threshold else right
                side[label] += weight
            impurity = split_impurity([left], [right], criterion)[0]
            tried.append((impurity, random.random(), feature, threshold))
    return min(tried)[2:] if tried else None
