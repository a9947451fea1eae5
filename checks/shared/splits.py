"""Splits of labelled rows by one threshold: an exhaustive search, and inputs that test a search."""

import numpy as np

#: Impurities closer than this count as tied.
TIE = 1e-7


def gini_of(counts):
    """The chance that two draws from a row's classes differ."""
    shares = counts / counts.sum(axis=1, keepdims=True)
    return (shares * (1 - shares)).sum(axis=1)


def entropy_of(counts):
    shares = counts / counts.sum(axis=1, keepdims=True)
    return np.log2(1 / (shares**shares).prod(axis=1))  # 0 ** 0 is 1.


def error_of(counts):
    return 1 - counts.max(axis=1) / counts.sum(axis=1)


IMPURITIES = {"gini": gini_of, "entropy": entropy_of}


def by_size(impurity):
    """Scores splits from the counts on their two sides."""

    def score(left, right):
        share = left.sum(axis=1) / (left + right).sum(axis=1)
        return share * impurity(left) + (1 - share) * impurity(right)

    return score


def unweighted(impurity):
    """A common wrong way to score splits."""
    return lambda left, right: (impurity(left) + impurity(right)) / 2


def all_splits(X):
    """Every way to divide the rows: features, thresholds, and for each which rows go left."""
    rows, features = np.nonzero(X.max(axis=0) > X)
    thresholds = X[rows, features]
    return features, thresholds, X.T[features] <= thresholds[:, None]


def scores_of(goes_left, y, weights, score):
    counts = np.eye(y.max() + 1)[y] * weights[:, None]
    return score(goes_left @ counts, ~goes_left @ counts)


def best_splits(X, y, weights, score):
    """As `all_splits`, but only those that tie for the smallest score."""
    splits = all_splits(X)
    scores = scores_of(splits[2], y, weights, score)
    is_best = scores <= scores.min(initial=np.inf) + TIE
    return tuple(part[is_best] for part in splits)


def is_among(goes_left, splits):
    return bool((splits[2] == goes_left).all(axis=1).any())


def labelled_rows(draw, rows=(3, 14)):
    """Two to four classes. The rows are not all equal, and often repeat a value."""
    n, d = draw.size(*rows), draw.size(1, 4)
    X = draw.array(n, d)
    draw.assume(np.ptp(X, axis=0).any())
    return {"X": X, "y": draw.labels(n, draw.size(2, min(n, 4)))}


def repeated_values(draw):
    """Few values, so there are equal rows. A column may be constant and a class absent."""
    n, d = draw.size(3, 14), draw.size(1, 3)
    X = np.insert(draw.grid(n, d, high=2), [draw.size(0, d)] * draw.size(0, 1), 5, axis=1)
    draw.assume(np.ptp(X, axis=0).any())
    return {"X": X, "y": draw.labels(n, draw.size(2, 3)) * draw.choice(1, 2) + draw.choice(0, 1)}


def telling_rows(draw):
    """Rows on which no best split by Gini is also best by entropy or by the error rate."""
    n = draw.size(10, 14)
    for _ in range(40):
        X, y = draw.rng.permuted(np.indices((n, 2))[0], axis=0).astype(float), draw.labels(n, 3)
        by_gini = best_splits(X, y, np.ones(n), by_size(gini_of))[2]
        others = (best_splits(X, y, np.ones(n), by_size(f)) for f in (entropy_of, error_of))
        if not any(is_among(split, other) for other in others for split in by_gini):
            return {"X": X, "y": y}
    return draw.assume(False)


def exclusive_or(draw):
    """The label says whether two features differ, so no one split helps at all."""
    corners = draw.rng.permutation(np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (draw.size(1, 2), 1)))
    return {"X": corners * draw.choice(1.0, 3.0), "y": corners.sum(axis=1) % 2}


def close_values(draw):
    """Values that an added epsilon, rounding or single precision would merge."""
    data = labelled_rows(draw, rows=(4, 8))
    unit, offset = draw.choice((1e-9, 1), (1e-20, 0), (1, 1e12))
    return {**data, "X": np.rint(10 * data["X"]) * unit + offset}


def one_clean_cut(draw):
    """Many rows and one perfect threshold, which a grid or a sample of thresholds would miss."""
    ranks = draw.rng.permutation(draw.size(150, 200))
    cut = draw.rng.integers(10, len(ranks) - 10)
    return {"X": (ranks[:, None] / 10) ** 3, "y": 1 * (ranks > cut)}
