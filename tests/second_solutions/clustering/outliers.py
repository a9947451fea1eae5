import math
import statistics


def z_scores(x):
    values = x.tolist()
    if len(set(values)) == 1:
        return [0] * len(values)
    mean, deviation = statistics.mean(values), statistics.pstdev(values)
    return [(value - mean) / deviation for value in values]


def robust_z_scores(x):
    middle = statistics.median(x)
    mad = statistics.median([abs(value - middle) for value in x])
    return [0.6745 * (value - middle) / mad for value in x]


def nearest_others(X, i, k):
    others = [j for j in reversed(range(len(X))) if j != i]
    return sorted(others, key=lambda j: math.dist(X[i], X[j]))[:k]


def knn_distance(X, k):
    return [math.dist(X[i], X[nearest_others(X, i, k)[-1]]) for i in range(len(X))]


def local_outlier_factor(X, k):
    radius = knn_distance(X, k)
    neighbours = [nearest_others(X, i, k) for i in range(len(X))]
    total = []
    for i in range(len(X)):
        total.append(sum(max(math.dist(X[i], X[j]), radius[j]) for j in neighbours[i]))
    return [sum(total[i] / total[j] for j in neighbours[i]) / k for i in range(len(X))]
