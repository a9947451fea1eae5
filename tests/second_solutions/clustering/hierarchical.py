import math


def linkage_distance(A, B, method):
    distances = [math.dist(a, b) for a in A for b in B]
    if method == "single":
        return min(distances)
    if method == "complete":
        return max(distances)
    return sum(distances) / len(distances)


def agglomerate(X, method):
    clusters = {i: [row] for i, row in enumerate(X.tolist())}
    merges, heights = [], []
    while len(clusters) > 1:
        best = math.inf
        for a in clusters:
            for b in clusters:
                if a > b and linkage_distance(clusters[a], clusters[b], method) <= best:
                    best = linkage_distance(clusters[a], clusters[b], method)
                    pair = (a, b)
        clusters[len(X) + len(merges)] = clusters.pop(pair[0]) + clusters.pop(pair[1])
        merges.append(pair)
        heights.append(best)
    return merges, heights


def cut(merges, k):
    n = len(merges) + 1
    labels = list(range(n))
    for t in range(n - k):
        for i in range(n):
            if labels[i] in merges[t]:
                labels[i] = n + t
    return labels
