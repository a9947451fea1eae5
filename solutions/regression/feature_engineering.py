"""Feature engineering: turn categories, ranges, pairs and text into columns for a linear model.

The categories, edges, vocabulary and counts come from the training data, and fix the columns. New
data must get the same columns, whatever it holds.
"""

import numpy as np


def one_hot(values: list[str], categories: list[str]) -> np.ndarray:
    """Return the (n, k) array whose entry [i, c] is 1 if values[i] equals categories[c], else 0.

    The k categories are different, and in any order. An unseen value gets a row of zeros.

    >>> one_hot(["blue", "pink"], ["red", "blue"])
    array([[0., 1.],
           [0., 0.]])
    """
    column = {category: c for c, category in enumerate(categories)}
    found = np.array([column.get(value, -1) for value in values])
    return (found[:, None] == np.arange(len(categories))).astype(float)


def bin_features(x: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return the (n, k + 1) array with a 1 for the bin of each value in x, and 0 elsewhere.

    The k >= 1 increasing edges cut the whole line into k + 1 bins, numbered from the left.
    A value on an edge belongs to the bin on its right.

    >>> bin_features(np.array([-7.0, 5.0]), np.array([0.0, 5.0]))
    array([[1., 0., 0.],
           [0., 0., 1.]])
    """
    return np.eye(len(edges) + 1)[np.searchsorted(edges, x, side="right")]


def interactions(X: np.ndarray) -> np.ndarray:
    """Return the d columns of X, and then the product of columns j and l for each pair j < l.

    X is an (n, d) array of floats. The pairs come in the order (0, 1), (0, 2), ..., (1, 2), ...

    >>> interactions(np.array([[2.0, 3.0, 5.0]]))
    array([[ 2.,  3.,  5.,  6., 10., 15.]])
    """
    first, second = np.triu_indices(X.shape[1], 1)
    return np.hstack([X, X[:, first] * X[:, second]])


def bag_of_words(documents: list[str], vocabulary: list[str]) -> np.ndarray:
    """Return the (n, k) array whose entry [i, c] counts vocabulary[c] in documents[i].

    Put a document in lower case and split it at any white space. Punctuation stays in its word.
    The k words of the vocabulary are different, in lower case and in any order. Ignore other words.
    A document may be empty.

    >>> bag_of_words(["The cat saw the cats"], ["the", "dog", "cat"])
    array([[2., 0., 1.]])
    """
    column = {word: c for c, word in enumerate(vocabulary)}
    counts = np.zeros((len(documents), len(vocabulary)))
    for row, document in zip(counts, documents, strict=True):
        known = [column[word] for word in document.lower().split() if word in column]
        np.add.at(row, known, 1)
    return counts


def tf_idf(counts: np.ndarray, counts_new: np.ndarray) -> np.ndarray:
    """Return counts_new with each column c multiplied by log(n / df[c]), the natural logarithm.

    counts is (n, k) and counts_new is (m, k). Both hold word counts, as floats or integers. df[c]
    is the number of rows of counts in which word c occurs. A word with df[c] = 0 gets the weight 0.

    >>> tf_idf(np.array([[5, 1, 0], [0, 1, 0]]), np.array([[10, 4, 7]])).round(2)
    array([[6.93, 0.  , 0.  ]])
    """
    n, df = len(counts), np.count_nonzero(counts, axis=0)
    return counts_new * np.log(n / np.where(df > 0, df, n))
