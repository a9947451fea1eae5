import random


def squared_distances(A, B):
    return [[sum((p - q) ** 2 for p, q in zip(a, b, strict=True)) for b in B] for a in A]


def neighbours(X, row, k):
    distances = squared_distances([row], X)[0]
    # Later rows win ties.
    return sorted(range(len(X)), key=lambda i: (distances[i], -i))[:k]


def knn_classify(X, y, X_new, k):
    predictions = []
    for row in X_new:
        labels = [y[i] for i in neighbours(X, row, k)]
        most = max(labels.count(label) for label in labels)
        predictions.append(
            random.choice([label for label in labels if labels.count(label) == most])
        )
    return predictions


def knn_regress(X, y, X_new, k):
    return [sum(y[i] for i in neighbours(X, row, k)) / k for row in X_new]
