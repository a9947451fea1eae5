import math
from itertools import combinations, pairwise


def one_hot(values, categories):
    return [[value == category for category in categories] for value in values]


def bin_features(x, edges):
    bins = list(pairwise([-math.inf, *edges, math.inf]))
    return [[int(low <= value < high) for low, high in bins] for value in x]


def interactions(X):
    return [row + [a * b for a, b in combinations(row, 2)] for row in X.tolist()]


def bag_of_words(documents, vocabulary):
    rows = []
    for document in documents:
        words = document.lower().split()
        rows.append([words.count(word) for word in vocabulary])
    return rows


def tf_idf(counts, counts_new):
    weights = []
    for column in counts.T:
        df = len([count for count in column if count > 0])
        weights.append(math.log(len(counts)) - math.log(df) if df else 0)
    return [row * weights for row in counts_new]
