from itertools import product

import numpy as np
import pytest

from solutions.clustering.vector_quantization import (
    cluster_features,
    compression_ratio,
    decode,
    distortion,
)


def test_no_encoder_beats_the_nearest_codeword():
    rng = np.random.default_rng(0)
    image, codebook = rng.standard_normal((2, 2, 3)), rng.standard_normal((3, 3))
    every_coding = np.reshape(list(product(range(3), repeat=4)), (-1, 2, 2))
    least = min(np.sum((image - decode(codes, codebook)) ** 2) for codes in every_coding)
    assert distortion(image, codebook) == pytest.approx(least)


def test_ratio_of_a_large_image():
    for k in (9, 16):
        assert compression_ratio(10**12, 3, k, 8) == pytest.approx(6)


def test_bytes_wrap_round():
    three, five, twenty = np.array([[3], [5], [20]], np.uint8)
    assert (three - five, twenty**2) == (254, 144)


def test_features_make_xor_linear():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
    Z = cluster_features(X, X)
    assert np.array_equal(Z.argmax(axis=1), range(4))
    assert np.allclose(Z @ np.linalg.lstsq(Z, y)[0], y)


def test_about_half_of_the_features_are_zero():
    X, codebook = np.split(np.random.default_rng(0).standard_normal((220, 5)), [200])
    assert 0.4 < np.mean(cluster_features(X, codebook) == 0) < 0.6
