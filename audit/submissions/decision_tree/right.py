from collections import Counter
from fractions import Fraction

import numpy as np


def predict_tree(tree, X_new):
    out = np.empty(len(X_new), dtype=int)
    todo = [(tree, np.arange(len(X_new)))]
    while todo:
        node, rows = todo.pop()
        if "label" in node:
            out[rows] = node["label"]
        else:
            high = X_new[rows, node["feature"]] > node["threshold"]
            todo += [(node["right"], rows[high]), (node["left"], rows[~high])]
    return out


def purest(rows):
    best = None
    for j in range(len(rows[0][0])):
        ordered = sorted(rows, key=lambda row: row[0][j])
        left, right = Counter(), Counter(label for _, label in rows)
        for i, (x, label) in enumerate(ordered[:-1], 1):
            left[label] += 1
            right[label] -= 1
            if x[j] < ordered[i][0][j]:
                purity = Fraction(sum(c * c for c in left.values()), i)
                purity += Fraction(sum(c * c for c in right.values()), len(rows) - i)
                if best is None or purity >= best[0]:
                    best = purity, j, float(np.nextafter(ordered[i][0][j], -np.inf))
    return best


def grow_tree(X, y, max_depth):
    root = {}
    todo = [(root, list(zip(X.tolist(), y.tolist(), strict=True)), 0)]
    for node, rows, depth in todo:
        counts = Counter(label for _, label in rows)
        split = purest(rows) if depth < max_depth and len(counts) > 1 else None
        if split is None:
            node["label"] = max(counts, key=lambda c: (counts[c], c))
            continue
        _, j, t = split
        node.update(right={}, left={}, threshold=t, feature=j)
        todo.append((node["left"], [r for r in rows if r[0][j] <= t], depth + 1))
        todo.append((node["right"], [r for r in rows if r[0][j] > t], depth + 1))
    return root
