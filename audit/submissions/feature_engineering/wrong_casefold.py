"""It uses casefold, which also respells some lower-case letters."""

import numpy as np


def bag_of_words(documents, vocabulary):
    out = np.zeros((len(documents), len(vocabulary)))
    for i, doc in enumerate(documents):
        words = doc.casefold().split()
        for c, w in enumerate(vocabulary):
            out[i, c] = words.count(w)
    return out
