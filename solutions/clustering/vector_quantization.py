"""Vector quantisation: store each pixel as the number of the nearest entry in a codebook.

An image is an (h, w, d) array with one pixel of d channels at each position. A codebook is a
(k, d) array with one codeword in each row, such as the centres from k-means. Either may hold floats
or 8-bit integers (np.uint8), whose arithmetic wraps round at 0 and 255. Distance is Euclidean.
"""

import numpy as np

from ..supervised.knn import squared_distances
from .kmeans import assign


def encode(image: np.ndarray, codebook: np.ndarray) -> np.ndarray:
    """Return the (h, w) codes: for each pixel, the index of a nearest codeword.

    Ties may go either way. k may be larger than 256.

    >>> encode(np.array([[[0.0], [4.0], [9.0]]]), np.array([[10.0], [1.0]]))
    array([[1, 1, 0]])
    """
    pixels = image.reshape(-1, image.shape[2]).astype(float)
    return assign(pixels, codebook.astype(float)).reshape(image.shape[:2])


def decode(codes: np.ndarray, codebook: np.ndarray) -> np.ndarray:
    """Return the (h, w, d) image in which each code is replaced by its codeword, unrounded.

    codes is an (h, w) array of integers.

    >>> decode(np.array([[1, 0]]), np.array([[10.0], [1.5]]))
    array([[[ 1.5],
            [10. ]]])
    """
    return codebook[codes]


def distortion(image: np.ndarray, codebook: np.ndarray) -> float:
    """Return the squared error that encoding and decoding cause, summed over pixels and channels.

    >>> distortion(np.array([[[0.0], [4.0], [9.0]]]), np.array([[10.0], [1.0]]))
    11.0
    """
    error = image.astype(float) - decode(encode(image, codebook), codebook)
    return float(np.sum(error**2))


def compression_ratio(n: int, d: int, k: int, bits: int) -> float:
    """Return the size of n pixels of d channels, divided by the size of their codes and codebook.

    One channel of a pixel or of a codeword takes `bits` bits. One code takes the smallest whole
    number of bits that can tell k >= 1 codewords apart, which is none when k = 1.

    >>> compression_ratio(120, 3, 5, 8)  # 2880 / (120 * 3 + 120)
    6.0
    """
    code_bits = (int(k) - 1).bit_length()
    return n * d * bits / (n * code_bits + k * d * bits)


def cluster_features(X: np.ndarray, codebook: np.ndarray) -> np.ndarray:
    """Return (n, k) features: how much closer each row is to each codeword than to the average one.

    X is (n, d), and both arguments hold floats. With r[i, c] the distance (not squared) from row i
    to codeword c, entry [i, c] is max(0, mean of r[i] - r[i, c]).

    >>> cluster_features(np.array([[0.0]]), np.array([[1.0], [-2.0], [9.0]]))
    array([[3., 2., 0.]])
    """
    distances = np.sqrt(squared_distances(X, codebook))
    return np.maximum(distances.mean(axis=1, keepdims=True) - distances, 0)
