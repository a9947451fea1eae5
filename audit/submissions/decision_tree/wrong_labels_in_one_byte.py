"""Stores labels in one byte."""

import numpy as np


def predict_tree(tree, X_new):
    out = []
    for x in X_new:
        node = tree
        while "label" not in node:
            node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
        out.append(node["label"])
    return np.array(out).astype(np.uint8)
