import math


def distances_to(pixel, codebook):
    return [math.dist(pixel, word) for word in codebook.tolist()]


def encode(image, codebook):
    codes = []
    for row in image.tolist():
        codes.append([])
        for pixel in row:
            distances = distances_to(pixel, codebook)
            codes[-1].append(max(c for c, r in enumerate(distances) if r == min(distances)))
    return codes


def decode(codes, codebook):
    return [[list(codebook[code]) for code in row] for row in codes]


def distortion(image, codebook):
    total = 0
    for row in image.tolist():
        for pixel in row:
            total += min(distances_to(pixel, codebook)) ** 2
    return total


def compression_ratio(n, d, k, bits):
    code_bits = 0
    while 2**code_bits < k:
        code_bits += 1
    return 1 / (code_bits / (d * bits) + k / n)


def cluster_features(X, codebook):
    features = []
    for row in X:
        distances = distances_to(row, codebook)
        average = sum(distances) / len(distances)
        features.append([average - r if r < average else 0 for r in distances])
    return features
