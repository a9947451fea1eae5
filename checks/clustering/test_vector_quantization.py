from itertools import count

import numpy as np

from checks.shared import datasets
from checks.shared.distances import squared_euclidean
from mlkata.kit import (
    Floats,
    Indices,
    Number,
    expect,
    expect_at_most,
    expect_close,
    learner,
    oracle,
)

from .test_kmeans import is_nearest


def pixels(image):
    return image.reshape(-1, image.shape[-1]).astype(float)


def to_codewords(image, codebook, distance=squared_euclidean):
    return distance(pixels(image), codebook.astype(float))


def inertia(image, codebook):
    return to_codewords(image, codebook).min(axis=1).sum()


def bits_for(k):
    return next(bits for bits in count() if 2**bits >= k)


def ratio(n, d, k, bits):
    return 1 / (bits_for(k) / (d * bits) + k / n)


def triangle(distances):
    return (distances.mean(axis=1)[:, None] - distances).clip(min=0)


def images(draw):
    h, w, d, k = draw.size(1, 4), draw.size(1, 5), draw.size(1, 4), draw.size(1, 6)
    return {"image": draw.array(h, w, d), "codebook": draw.array(k, d)}


def byte_images(draw):
    shapes = {name: array.shape for name, array in images(draw).items()}
    case = {name: draw.rng.integers(0, 256, shape, np.uint8) for name, shape in shapes.items()}
    return {**case, "codebook": case["codebook"] + draw.choice(0, 0, 0.5)}


def tied_images(draw):
    return {name: draw.grid(*array.shape) for name, array in images(draw).items()}


def long_codebooks(draw):
    codebook = draw.rng.permutation(draw.size(300, 320))[:, None] / 2
    return {"image": codebook[None, -2:], "codebook": codebook, "codes": np.array([[299, 256]])}


def coded_images(draw):
    case = images(draw)
    codes = draw.rng.integers(len(case["codebook"]), size=case["image"].shape[:2])
    return {"codes": codes, "codebook": case["codebook"]}


def formats(draw):
    n, k = draw.choice(100, 1000, 12, 65536), draw.size(2, 40)
    return {"n": n, "d": draw.size(1, 6), "k": k, "bits": draw.choice(8, 4, 16, 32)}


def boundary_formats(draw):
    return {**formats(draw), "k": 2 ** draw.size(1, 16)}


def clouds(draw):
    n, k, d = draw.size(1, 8), draw.size(2, 6), draw.size(1, 4)
    return {"X": draw.array(n, d), "codebook": draw.array(k, d)}


def rows_on_codewords(draw):
    """The expanded form of a squared distance cancels here, to a tiny number of either sign."""
    codebook = draw.rng.uniform(-3, 3, (draw.size(2, 8), draw.size(2, 9))).round(1)
    return {"X": codebook[::-1].copy(), "codebook": codebook}


@oracle
def quantised_photograph():
    """A small copy of a photograph, and scikit-learn's codebook, codes and inertia for it."""
    from sklearn.cluster import KMeans
    from sklearn.datasets import load_sample_image

    image = load_sample_image("china.jpg")[::24, ::24].copy()
    model = KMeans(8, n_init=1, tol=0, random_state=0).fit(pixels(image))
    return image, model.cluster_centers_, model.labels_.reshape(image.shape[:2]), model.inertia_


@oracle
def sklearn_distances(X, k):
    from sklearn.cluster import KMeans

    model = KMeans(k, init=X[:k], n_init=1).fit(X)
    return model.cluster_centers_, model.transform(X)


@learner(inputs=images)
def encode(image, codebook):
    return Indices(*image.shape[:2], below=len(codebook))


@learner(inputs=coded_images, examples=20)
def decode(codes, codebook):
    return Floats(*codes.shape, codebook.shape[1])


@learner(inputs=images, examples=20)
def distortion(image, codebook):
    return Number()


@learner(inputs=formats, examples=20)
def compression_ratio(n, d, k, bits):
    return Number()


@learner(inputs=clouds, examples=20)
def cluster_features(X, codebook):
    return Floats(len(X), len(codebook))


def expect_nearest(image, codebook):
    codes, distances = encode(image, codebook), to_codewords(image, codebook)
    for pixel in np.flatnonzero(~is_nearest(distances, codes.ravel()))[:1]:
        expect(
            False,
            f"The pixel at {divmod(int(pixel), codes.shape[1])} is closer to another codeword.",
            your_code=codes.ravel()[pixel],
            squared_distance_to_each_codeword=distances[pixel],
        )


def expect_codewords(codes, codebook):
    expect_close(decode(codes, codebook), np.eye(len(codebook))[codes] @ codebook, "your image")


def expect_triangle(X, codebook):
    distances = np.sqrt(squared_euclidean(X, codebook))
    scale = max(1, np.linalg.norm(codebook, axis=1).max())
    expect_close(cluster_features(X, codebook), triangle(distances), "your features", scale=scale)


@encode.claim("encoding-and-decoding")
def test_codeword_is_nearest(image, codebook):
    """Each pixel gets the index of a nearest codeword."""
    expect_nearest(image, codebook)


@encode.claim("encoding-and-decoding")
def test_encodes_a_photograph():
    """It encodes a real photograph with the codebook from scikit-learn's k-means."""
    expect_nearest(*quantised_photograph()[:2])


@encode.claim("bytes-wrap-round", inputs=byte_images, examples=15, edge=True)
def test_encodes_bytes(image, codebook):
    """Pixels and codewords of type uint8 do not wrap round."""
    expect_nearest(image, codebook)


@encode.claim("encoding-and-decoding", inputs=tied_images, examples=8, edge=True)
def test_tied_codewords(image, codebook):
    """A pixel that is equally far from two codewords gets one of them."""
    expect_nearest(image, codebook)


@encode.claim("bytes-wrap-round", inputs=long_codebooks, examples=1, edge=True)
def test_more_codewords_than_a_byte_holds(image, codebook):
    """Codes above 255 survive."""
    expect_nearest(image, codebook)


@decode.claim("encoding-and-decoding")
def test_codes_become_codewords(codes, codebook):
    """Each code is replaced by its codeword, in the same position."""
    expect_codewords(codes, codebook)


@decode.claim("distortion-is-inertia")
def test_decoded_photograph_has_kmeans_error():
    """A real photograph, decoded from scikit-learn's labels, is off by scikit-learn's inertia."""
    image, codebook, codes, expected = quantised_photograph()
    error = np.sum((decode(codes, codebook) - image) ** 2)
    expect_close(error, expected, "your squared error", "scikit-learn's inertia")


@decode.claim("bytes-wrap-round", inputs=long_codebooks, examples=1, edge=True)
def test_decodes_large_codes(codes, codebook):
    """Codes above 255 find their codewords."""
    expect_codewords(codes, codebook)


@distortion.claim("distortion-is-inertia")
def test_equals_inertia(image, codebook):
    """The distortion is the inertia of the pixels, with the codewords as centres."""
    expect_close(distortion(image, codebook), inertia(image, codebook), versus="the inertia")


@distortion.claim("distortion-is-inertia", examples=8)
def test_another_codeword_never_hurts(image, codebook):
    """Adding a codeword never raises the distortion."""
    expect_at_most(
        "The distortion rose.",
        with_one_more_codeword=distortion(image, np.vstack([codebook, image[0, 0]])),
        without_it=distortion(image, codebook),
    )


@distortion.claim("in-scikit-learn")
def test_matches_sklearn_on_a_photograph():
    """On a real photograph it is the inertia that scikit-learn reports."""
    image, codebook, _, expected = quantised_photograph()
    expect_close(distortion(image, codebook), expected, versus="scikit-learn's inertia")


@distortion.claim("bytes-wrap-round", inputs=byte_images, examples=15, edge=True)
def test_errors_of_bytes(image, codebook):
    """Errors between values of type uint8 do not wrap round."""
    expect_close(distortion(image, codebook), inertia(image, codebook), versus="the inertia")


@compression_ratio.claim("counting-bits")
def test_counts_codes_and_codebook(n, d, k, bits):
    """The ratio counts the codebook, and a whole number of bits for each code."""
    expect_close(compression_ratio(n, d, k, bits), ratio(n, d, k, bits))


@compression_ratio.claim("counting-bits", examples=5)
def test_lossless_codebook_saves_nothing(n, d, bits):
    """With a codeword for every pixel, the result is larger than the original."""
    found = compression_ratio(n, d, n, bits)
    expect(0 < found < 1, "With k = n the codebook alone is as large as the image.", ratio=found)


@compression_ratio.claim("counting-bits", inputs=boundary_formats, examples=8, edge=True)
def test_powers_of_two(n, d, k, bits):
    """Codes need another bit just above each power of 2, and none for a single codeword."""
    for size in (k, k + 1, 1):
        expect_close(compression_ratio(n, d, size, bits), ratio(n, d, size, bits))


@cluster_features.claim("clusters-as-features")
def test_features_match_definition(X, codebook):
    """Each feature is the row's mean distance less its distance to that codeword, or 0."""
    expect_triangle(X, codebook)


@cluster_features.claim("clusters-as-features")
def test_features_are_sparse(X, codebook):
    """The feature of a row's farthest codeword is 0."""
    farthest = squared_euclidean(X, codebook).argmax(axis=1)
    found = cluster_features(X, codebook)[np.arange(len(X)), farthest]
    expect_close(found, 0.0, "your features of the farthest codewords", tolerance=1e-5)


@cluster_features.claim("in-scikit-learn")
def test_features_of_real_data():
    """On real data the features follow from the distances of scikit-learn's KMeans.transform."""
    X, _ = datasets.load("wine", rows=40)
    codebook, distances = sklearn_distances(X, 5)
    expect_close(cluster_features(X, codebook), triangle(distances), "your features")


@cluster_features.claim("clusters-as-features", inputs=rows_on_codewords, examples=20, edge=True)
def test_row_on_a_codeword(X, codebook):
    """A row that equals a codeword has finite features."""
    expect_triangle(X, codebook)
