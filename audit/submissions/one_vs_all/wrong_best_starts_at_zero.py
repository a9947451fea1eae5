"""The running maximum starts at 0, which beats every negative score."""

import numpy as np


def predict_classes(scores):
    classes = np.zeros(len(scores), dtype=int)
    for i, row in enumerate(scores):
        best = 0
        for c, s in enumerate(row):
            if s > best:
                best, classes[i] = s, c
    return classes
