"""A row that lies on the threshold goes right."""

import numpy as np


def predict_tree(tree, X_new):
    labels = []
    for x in X_new:
        node = tree
        while "label" not in node:
            node = node["left"] if x[node["feature"]] < node["threshold"] else node["right"]
        labels.append(node["label"])
    return np.array(labels)
