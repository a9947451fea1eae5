import random
from collections import Counter


def predict_tree(tree, X_new):
    labels = []
    for row in X_new:
        node = tree
        while "feature" in node:
            node = node["right"] if row[node["feature"]] > node["threshold"] else node["left"]
        labels.append(node["label"])
    return labels


def purity(labels):
    return sum(count**2 for count in Counter(labels).values()) / len(labels)


def grow_tree(X, y, max_depth):
    root = {}
    waiting = [(root, list(zip(X.tolist(), y.tolist(), strict=True)), 0)]
    while waiting:
        node, rows, depth = waiting.pop(0)
        votes = Counter(label for _, label in rows)
        node["rows"] = len(rows)
        tried = []
        if depth < max_depth and len(votes) > 1:
            for feature in range(X.shape[1]):
                for threshold in sorted({row[feature] for row, _ in rows})[:-1]:
                    left = [label for row, label in rows if row[feature] <= threshold]
                    right = [label for row, label in rows if row[feature] > threshold]
                    score = purity(left) + purity(right)
                    tried.append((score, random.random(), feature, threshold))
        if not tried:
            node["label"] = max(votes, key=lambda label: (votes[label], random.random()))
            continue
        _, _, feature, threshold = max(tried)
        node.update(feature=feature, threshold=threshold, left={}, right={})
        waiting.append((node["left"], [r for r in rows if r[0][feature] <= threshold], depth + 1))
        waiting.append((node["right"], [r for r in rows if r[0][feature] > threshold], depth + 1))
    return root
