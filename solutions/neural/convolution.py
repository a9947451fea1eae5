"""Convolution and pooling, the two layers of a convolutional network, with their gradients.

These are true convolutions, so the kernel is flipped. It visits only the positions at which it
lies wholly inside the input: there is no padding. A kernel is never longer than the input along
any axis, and neither need be square. Kernels and gradients hold floats. A signal or an image may
hold integers, as pixels do.

`upstream` is the gradient of some loss with respect to a layer's output, and has that output's
shape. np.convolve and np.correlate are not allowed.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def convolve_1d(signal: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Return out[i] = the sum over a of signal[i + a] * kernel[p - 1 - a].

    signal is (n,), kernel is (p,) and the result is (n - p + 1,).

    >>> convolve_1d(np.array([1.0, 4.0, 9.0, 16.0]), np.array([1.0, -1.0]))
    array([3., 5., 7.])
    """
    return sliding_window_view(signal, len(kernel)) @ kernel[::-1]


def convolve_2d(image: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Return out[i, j] = the sum over a, b of image[i + a, j + b] * kernel[p - 1 - a, q - 1 - b].

    image is (h, w), kernel is (p, q) and the result is (h - p + 1, w - q + 1).

    >>> convolve_2d(np.array([[1, 2, 3], [4, 5, 6]]), np.array([[1.0, 0.0], [0.0, 0.5]]))
    array([[5.5, 7. ]])
    """
    return np.einsum("ijab,ab->ij", sliding_window_view(image, kernel.shape), np.flip(kernel))


def convolve_2d_gradients(
    image: np.ndarray, kernel: np.ndarray, upstream: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the gradients of sum(upstream * convolve_2d(image, kernel)): (image's, kernel's).

    They have the shapes of image and of kernel.

    >>> convolve_2d_gradients(np.array([[1, 2]]), np.array([[3.0, 4.0]]), np.array([[10.0]]))
    (array([[40., 30.]]), array([[20., 10.]]))
    """
    p, q = kernel.shape
    padded = np.pad(upstream, [(p - 1, p - 1), (q - 1, q - 1)])
    return convolve_2d(padded, np.flip(kernel)), convolve_2d(np.flip(image), upstream)


def max_pool(image: np.ndarray, size: int) -> np.ndarray:
    """Return the largest value in each size by size block of the (h, w) image.

    The blocks start at the top left and do not overlap. Rows and columns that are left over are
    dropped, so the result is (h // size, w // size). size is from 1 to min(h, w).

    >>> max_pool(np.array([[1, 5, -2, -1, 9], [3, 0, -4, -3, 9]]), 2)
    array([[ 5, -1]])
    """
    return _blocks(image, size).max(axis=2)


def max_pool_gradient(image: np.ndarray, size: int, upstream: np.ndarray) -> np.ndarray:
    """Return the (h, w) gradient of sum(upstream * max_pool(image, size)) in the image.

    Where pixels tie for a block's maximum, give its upstream value to any one of them, or share
    it out among them.

    >>> max_pool_gradient(np.array([[1, 5, 9], [3, 0, 9]]), 2, np.array([[0.5]]))
    array([[0. , 0.5, 0. ],
           [0. , 0. , 0. ]])
    """
    down, across = np.divmod(_blocks(image, size).argmax(axis=2), size)
    rows, columns = size * np.indices(upstream.shape)
    gradient = np.zeros(image.shape)
    gradient[rows + down, columns + across] = upstream
    return gradient


def _blocks(image: np.ndarray, size: int) -> np.ndarray:
    """(h // size, w // size, size * size): each block's pixels, row by row."""
    windows = sliding_window_view(image, (size, size))[::size, ::size]
    return windows.reshape(*windows.shape[:2], -1)
