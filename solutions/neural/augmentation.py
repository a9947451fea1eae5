"""Data augmentation: make more examples by changing the inputs in ways that keep their labels.

`images` is an (n, height, width) array of floats, in which row 0 of an image is its top. X holds
one example at each index of its first axis, and y is (n,). A function that returns (X_more, y_more)
may put the examples in any order, so long as y_more[i] is the label of X_more[i].
"""

from collections.abc import Callable

import numpy as np

Transform = Callable[[np.ndarray], np.ndarray]


def shift_images(images: np.ndarray, down: int, right: int) -> np.ndarray:
    """Return the images with their content moved `down` rows and `right` columns.

    Negative numbers move it up or left. What leaves the frame is lost, and the gap is filled with
    0. A shift may be 0, or larger than the image.

    >>> shift_images(np.array([[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]), 1, -1)
    array([[[0., 0., 0.],
            [2., 3., 0.]]])
    """
    _, height, width = images.shape
    shifted = np.zeros_like(images)
    source = images[:, _landing(-down, height), _landing(-right, width)]
    shifted[:, _landing(down, height), _landing(right, width)] = source
    return shifted


def _landing(shift: int, size: int) -> slice:
    """The positions along one axis that hold content after a shift."""
    return slice(max(shift, 0), max(size + shift, 0))


def flip_images(images: np.ndarray) -> np.ndarray:
    """Return the mirror image of each image, with left and right exchanged.

    >>> flip_images(np.array([[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]))
    array([[[3., 2., 1.],
            [6., 5., 4.]]])
    """
    return images[:, :, ::-1].copy()


def augment(
    transforms: list[Transform], X: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return (X_more, y_more): the original examples, and one copy of them for each transform.

    A transform takes an array of examples, such as X, and returns a new one of the same shape.
    Apply each to the originals. The list may be empty. X may hold rows or images, of floats or
    integers. Keep every copy, even one that equals another.

    >>> augment([np.negative], np.array([[1.0], [2.0]]), np.array([7, 8]))
    (array([[ 1.], [ 2.], [-1.], [-2.]]), array([7, 8, 7, 8]))
    """
    copies = [X, *(transform(X) for transform in transforms)]
    return np.concatenate(copies), np.tile(y, len(copies))


def noisy_copies(
    X: np.ndarray, y: np.ndarray, copies: int, sigma: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return (X_more, y_more) with `copies` >= 1 noisy copies of each row, and no originals.

    X is (n, d) and may hold integers. Every entry of every copy gets its own Gaussian noise, with
    mean 0 and standard deviation sigma >= 0. Draw from rng in any way. The labels get no noise.

    >>> rng = np.random.default_rng(0)
    >>> X_more, y_more = noisy_copies(np.ones((1, 3)), np.array([7]), 2, 0.01, rng)
    >>> X_more.round(), y_more
    (array([[1., 1., 1.], [1., 1., 1.]]), array([7, 7]))
    """
    repeated = np.repeat(X, copies, axis=0)
    return repeated + sigma * rng.standard_normal(repeated.shape), np.repeat(y, copies)


def symmetric_copies(X: np.ndarray, y: np.ndarray, sigma: float) -> tuple[np.ndarray, np.ndarray]:
    """Return (X_more, y_more) with 2d copies of each row of the (n, d) array X, and no originals.

    Each copy has one feature raised or lowered by sigma * sqrt(d), and each of those 2d changes is
    made once. Least squares on the result is ridge regression on X and y with lam = n * sigma^2.
    X may hold integers.

    >>> symmetric_copies(np.array([[5.0]]), np.array([7]), 2.0)
    (array([[7.], [3.]]), array([7, 7]))
    """
    d = X.shape[1]
    offsets = sigma * np.sqrt(d) * np.vstack([np.eye(d), -np.eye(d)])
    return (X[:, None] + offsets).reshape(-1, d), np.repeat(y, 2 * d)
