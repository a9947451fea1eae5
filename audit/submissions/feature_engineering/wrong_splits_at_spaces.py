"""Splits at single spaces only, so tabs and new lines join words."""

import numpy as np


def bag_of_words(documents, vocabulary):
    return np.array([[d.lower().split(" ").count(w) for w in vocabulary] for d in documents], float)
