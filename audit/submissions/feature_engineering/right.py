import bisect
import math
import re
from collections import Counter

import numpy as np


def one_hot(values, categories):
    out = np.zeros((len(values), len(categories) + 1), dtype=int)
    column = {name: c for c, name in enumerate(categories)}
    for i, value in enumerate(values):
        out[i, column.get(value, -1)] = 1
    return out[:, :-1]


def bin_features(x, edges):
    bins = np.array([bisect.bisect_right(list(edges), value) for value in x])
    return bins[:, None] == np.arange(len(edges) + 1)


def interactions(X):
    return np.hstack([X] + [X[:, [j]] * X[:, j + 1 :] for j in range(X.shape[1])])


def bag_of_words(documents, vocabulary):
    tallies = [Counter(re.findall(r"\S+", text.lower())) for text in documents]
    return np.array([[tally[word] for word in vocabulary] for tally in tallies])


def tf_idf(counts, counts_new):
    df = [sum(1 for count in column if count) for column in counts.T]
    return counts_new @ np.diag([math.log(len(counts)) - math.log(m) if m else 0.0 for m in df])
