import math


def neighbours(rows, i, eps):
    return [j for j in range(len(rows)) if math.dist(rows[i], rows[j]) <= eps]


def core_points(X, eps, min_points):
    rows = X.tolist()
    return [len(neighbours(rows, i, eps)) >= min_points for i in range(len(rows))]


def dbscan(X, eps, min_points):
    rows = X.tolist()
    core = core_points(X, eps, min_points)
    labels = [-1] * len(rows)
    cluster = 0
    for start in reversed(range(len(rows))):
        if core[start] and labels[start] == -1:
            cluster += 1
            labels[start] = cluster
            waiting = [start]
            while waiting:
                for j in neighbours(rows, waiting.pop(), eps):
                    if labels[j] == -1:
                        labels[j] = cluster
                        if core[j]:
                            waiting.append(j)
    return labels
