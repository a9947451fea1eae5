def sample_features(d, k, rng):
    chosen = []
    while len(chosen) < k:
        feature = int(rng.random() * d)
        if feature not in chosen:
            chosen.append(feature)
    return sorted(chosen)


def fit_random_tree(best_split, X, y, k, depth, rng):
    # Breadth first, with a queue in place of recursion.
    root = {"rows": list(range(len(y))), "level": 0}
    queue = [root]
    while queue:
        node = queue.pop(0)
        rows = node["rows"]
        node["value"] = sum(y[rows]) / len(rows)
        if node["level"] == depth or len(set(y[rows])) == 1:
            continue
        split = best_split(X[rows], y[rows], features=sample_features(len(X[0]), k, rng))
        if split is not None:
            j, threshold = node["split"] = split
            level = node["level"] + 1
            node["left"] = {"rows": [i for i in rows if X[i, j] <= threshold], "level": level}
            node["right"] = {"rows": [i for i in rows if X[i, j] > threshold], "level": level}
            queue += [node["right"], node["left"]]

    def predict_one(x):
        node = root
        while "split" in node:
            j, threshold = node["split"]
            node = node["left"] if x[j] <= threshold else node["right"]
        return node["value"]

    return lambda X_new: [predict_one(x) for x in X_new]


def fit_forest(fit_tree, X, y, B, rng):
    trees = []
    for own in rng.spawn(B):
        rows = sorted(int(own.random() * len(y)) for _ in y)
        trees.append(fit_tree(X[rows], y[rows], rng=own))
    return lambda X_new: sum(tree(X_new) for tree in trees) / B
