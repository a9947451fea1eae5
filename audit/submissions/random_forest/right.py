import numpy as np


def sample_features(d, k, rng):
    chosen = []
    for j in range(d):
        if rng.random() * (d - j) < k - len(chosen):
            chosen.append(j)
    return np.array(chosen)


def fit_random_tree(best_split, X, y, k, depth, rng):
    d = X.shape[1]
    boxes = []
    todo = [(np.arange(len(y))[::-1], np.full(d, -np.inf), np.full(d, np.inf), 0)]
    for rows, low, high, level in todo:
        split = None
        if level < depth and np.ptp(y[rows]) > 0:
            split = best_split(X[rows], y[rows], sample_features(d, k, rng.spawn(1)[0]))
        if split is None:
            boxes.append((low, high, sum(y[rows].tolist()) / len(rows)))
            continue
        j, t = split
        above, below = low.copy(), high.copy()
        above[j] = below[j] = t
        todo.append((rows[X[rows, j] > t], above, high, level + 1))
        todo.append((rows[X[rows, j] <= t], low, below, level + 1))

    def predict(X_new):
        return sum(v * ((low < X_new) & (X_new <= high)).all(axis=1) for low, high, v in boxes)

    return predict


def fit_forest(fit_tree, X, y, B, rng):
    trees = []
    for seed in rng.integers(2**62, size=B):
        own = np.random.Generator(np.random.Philox(seed))
        times = own.multinomial(len(y), np.ones(len(y)) / len(y))
        trees.append(fit_tree(X.repeat(times, axis=0), y.repeat(times), own))

    def predict(X_new):
        mean = np.zeros(len(X_new))
        for count, tree in enumerate(trees, 1):
            mean += (tree(X_new) - mean) / count
        return mean

    return predict
