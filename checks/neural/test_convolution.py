import numpy as np

from checks.shared import datasets
from mlkata.kit import (
    Floats,
    Parts,
    expect,
    expect_close,
    learner,
    numeric_gradient,
    oracle,
)

EDGE_DETECTOR = np.array([[0.25, 0, -0.25], [0.5, 0, -0.5], [0.25, 0.1, -0.25]])


def signals(draw):
    p = draw.choice(2, 3, 4, 1, 6)
    return {"signal": draw.array(p + draw.size(0, 8)), "kernel": draw.array(p)}


def integer_signals(draw):
    case = signals(draw)
    signal = draw.grid(len(case["signal"]), high=9).astype(int)
    return {"signal": signal, "kernel": case["kernel"] / 4}


def images(draw):
    p, q = draw.choice(2, 3, 1, 4), draw.choice(2, 3, 1, 4)
    rows, columns = draw.size(1, 4), draw.size(1, 4)
    image, other = draw.array(2, rows + p - 1, columns + q - 1)
    upstream = draw.array(rows, columns)
    return {"image": image, "kernel": draw.array(p, q), "upstream": upstream, "other": other}


def integer_images(draw):
    case = images(draw)
    image = draw.grid(*case["image"].shape, high=9).astype(int)
    return {"image": image, "kernel": case["kernel"] / 4, "upstream": case["upstream"] / 4}


def pools(draw, leftovers=False):
    """No two pixels are equal, and they may all be negative."""
    size, rows, columns = draw.choice(2, 3, 1, 4), draw.size(1, 3), draw.size(1, 3)
    h, w = (size * blocks + leftovers * draw.size(0, size - 1) for blocks in (rows, columns))
    image = (draw.rng.permutation(h * w) - h * w * draw.choice(0, 1, 0.5)) / draw.choice(1, 4)
    return {"image": image.reshape(h, w), "size": size, "upstream": draw.array(rows, columns)}


def ragged_pools(draw):
    case = pools(draw, leftovers=True)
    draw.assume(case["image"].size > case["upstream"].size * case["size"] ** 2)
    return case


def tied_pools(draw):
    case = pools(draw)
    return {**case, "image": draw.grid(*case["image"].shape, high=draw.choice(1, 0))}


def close_pools(draw):
    """Whole pixels with fractional gradients, or pixels that differ very little."""
    case = pools(draw)
    ranks = (8 * case["image"]).astype(int)
    image = draw.choice(ranks, 1 + 1e-12 * ranks)
    return {**case, "image": image, "upstream": case["upstream"] / 4}


def convolved(x, kernel):
    """A sum of shifted copies of x, in one dimension or two."""
    shape = np.subtract(x.shape, kernel.shape) + 1
    return sum(
        weight * x[tuple(map(slice, corner, corner + shape))]
        for corner, weight in np.ndenumerate(np.flip(kernel))
    )


def blocks(image, size):
    """(rows, columns, size * size): the pixels of each whole block."""
    h, w = np.array(image.shape) // size * size
    return np.dstack([image[a:h:size, b:w:size] for a, b in np.ndindex(size, size)])


def pooled(image, size):
    return blocks(image, size).max(axis=2)


def spread(values, image, size):
    """Each block's value at each of its pixels, and 0 at the pixels left over."""
    full = np.zeros(image.shape)
    full[: size * values.shape[0], : size * values.shape[1]] = np.kron(
        values, np.ones((size, size))
    )
    return full


def routed(image, size, upstream):
    """The gradient of pooling where there are no ties."""
    return spread(upstream, image, size) * (image == spread(pooled(image, size), image, size))


def digit():
    return datasets.load("digits", rows=1, standardise=False)[0].reshape(8, 8)


@oracle
def scipy_convolve(x, kernel, mode="valid"):
    from scipy.signal import convolve

    return convolve(x, kernel, mode, method="direct")


@oracle
def scipy_max_pool(image, size):
    from scipy.ndimage import maximum_filter

    return maximum_filter(image, size)[size // 2 :: size, size // 2 :: size]


@learner(inputs=signals)
def convolve_1d(signal, kernel):
    return Floats(len(signal) - len(kernel) + 1)


@learner(inputs=images)
def convolve_2d(image, kernel):
    return Floats(image.shape[0] - kernel.shape[0] + 1, image.shape[1] - kernel.shape[1] + 1)


@learner(inputs=images)
def convolve_2d_gradients(image, kernel, upstream):
    return Parts(image_gradient=Floats(*image.shape), kernel_gradient=Floats(*kernel.shape))


@learner(inputs=pools)
def max_pool(image, size):
    return Floats(image.shape[0] // size, image.shape[1] // size)


@learner(inputs=pools)
def max_pool_gradient(image, size, upstream):
    return Floats(*image.shape)


def gradients(image, kernel, upstream):
    padded = np.pad(upstream, [(length - 1, length - 1) for length in kernel.shape])
    return convolved(padded, np.flip(kernel)), np.flip(convolved(image, np.flip(upstream)))


def expect_gradients(image, kernel, upstream, for_image, for_kernel, versus="expected"):
    found = convolve_2d_gradients(image, kernel, upstream)
    expect_close(found[0], for_image, "your image gradient", versus)
    expect_close(found[1], for_kernel, "your kernel gradient", versus)


@convolve_1d.claim("one-dimension")
def test_1d_matches_definition(signal, kernel):
    """Each output is a window of the signal times the flipped kernel."""
    expect_close(convolve_1d(signal, kernel), convolved(signal, kernel))


@convolve_1d.claim("shift-equivariance", examples=10)
def test_1d_shift_equivariance(signal, kernel):
    """Shifting the signal by one place shifts the output by one place."""
    after = convolve_1d(np.append(5.0, signal), kernel)
    expect_close(after[1:], convolve_1d(signal, kernel), "shifted output, moved back", "before")


@convolve_1d.claim("in-scikit-learn")
def test_1d_matches_scipy():
    """On the pixels of a real digit it is scipy.signal.convolve."""
    signal, kernel = digit().ravel(), np.array([0.4, 0.3, 0.15, 0.1, 0.05])
    expect_close(convolve_1d(signal, kernel), scipy_convolve(signal, kernel), versus="SciPy's")


@convolve_1d.claim("one-dimension", inputs=integer_signals, examples=10, edge=True)
def test_integer_signal(signal, kernel):
    """A signal of integers can give fractions."""
    expect_close(convolve_1d(signal, kernel), convolved(signal, kernel))


@convolve_2d.claim("two-dimensions")
def test_2d_matches_definition(image, kernel):
    """Each output is a patch of the image times the kernel flipped along both axes."""
    expect_close(convolve_2d(image, kernel), convolved(image, kernel))


@convolve_2d.claim("two-dimensions", examples=10)
def test_is_linear(image, other, kernel):
    """The convolution of a sum of images is the sum of their convolutions."""
    parts = convolve_2d(image, kernel) + convolve_2d(other, kernel)
    expect_close(convolve_2d(image + other, kernel), parts, "for the sum", "sum of your results")


@convolve_2d.claim("shift-equivariance", examples=10)
def test_2d_shift_equivariance(image, kernel):
    """Shifting the image down and across shifts the output in the same way."""
    after = convolve_2d(np.pad(image, [(1, 0), (2, 0)]), kernel)
    expect_close(after[1:, 2:], convolve_2d(image, kernel), "shifted output, moved back", "before")


@convolve_2d.claim("in-scikit-learn")
def test_2d_matches_scipy():
    """On a real digit it is scipy.signal.convolve."""
    want = scipy_convolve(digit(), EDGE_DETECTOR)
    expect_close(convolve_2d(digit(), EDGE_DETECTOR), want, versus="SciPy's")


@convolve_2d.claim("two-dimensions", inputs=integer_images, examples=10, edge=True)
def test_integer_image(image, kernel):
    """An image of integers can give fractions."""
    expect_close(convolve_2d(image, kernel), convolved(image, kernel))


@convolve_2d_gradients.claim("gradients-of-a-convolution")
def test_gradients_match_formula(image, kernel, upstream):
    """Each output passes its upstream value back to the pixels and weights that made it."""
    expect_gradients(image, kernel, upstream, *gradients(image, kernel, upstream))


@convolve_2d_gradients.claim("gradients-of-a-convolution", examples=5)
def test_gradients_are_derivatives(image, kernel, upstream):
    """Both gradients agree with finite differences."""
    for_image = numeric_gradient(lambda x: np.vdot(upstream, convolved(x, kernel)), image)
    for_kernel = numeric_gradient(lambda k: np.vdot(upstream, convolved(image, k)), kernel)
    expect_gradients(image, kernel, upstream, for_image, for_kernel, "finite differences")


@convolve_2d_gradients.claim("the-adjoint-identity", examples=10)
def test_adjoint_identity(image, kernel, upstream):
    """Image times its gradient, kernel times its gradient and output times upstream sum alike."""
    for_image, for_kernel = convolve_2d_gradients(image, kernel, upstream)
    sums = np.array([np.vdot(image, for_image), np.vdot(kernel, for_kernel)])
    total = np.vdot(upstream, convolved(image, kernel))
    expect_close(sums, total, "your two sums", "output times upstream", tolerance=1e-4)


@convolve_2d_gradients.claim("in-scikit-learn")
def test_gradients_match_scipy():
    """On a real digit they are a full and a valid convolution by scipy.signal."""
    image, kernel = digit(), EDGE_DETECTOR
    upstream = scipy_convolve(image, kernel)
    for_image = scipy_convolve(upstream, np.flip(kernel), "full")
    for_kernel = scipy_convolve(np.flip(image), upstream)
    expect_gradients(image, kernel, upstream, for_image, for_kernel, "SciPy's")


@convolve_2d_gradients.claim(
    "gradients-of-a-convolution", inputs=integer_images, examples=10, edge=True
)
def test_integer_image_gradient(image, kernel, upstream):
    """The gradient for an image of integers can hold fractions."""
    expect_gradients(image, kernel, upstream, *gradients(image, kernel, upstream))


@max_pool.claim("max-pooling")
def test_largest_in_each_block(image, size):
    """Each output is the largest pixel of its block, even if that is negative."""
    expect_close(max_pool(image, size), pooled(image, size))


@max_pool.claim("max-pooling", examples=10)
def test_shift_by_a_block(image, size):
    """Shifting the image by a whole block shifts the output by one place."""
    after = max_pool(np.pad(image, [(0, 0), (size, 0)]), size)
    expect_close(after[:, 1:], max_pool(image, size), "shifted output, moved back", "before")


@max_pool.claim("in-scikit-learn")
def test_pooling_matches_scipy():
    """On a real digit it is SciPy's maximum filter, read once in each block."""
    expect_close(max_pool(digit(), 2), scipy_max_pool(digit(), 2), versus="SciPy's")


@max_pool.claim("max-pooling", inputs=ragged_pools, examples=12, edge=True)
def test_leftovers_are_dropped(image, size):
    """Rows and columns that do not fill a block are dropped."""
    expect_close(max_pool(image, size), pooled(image, size))


@max_pool_gradient.claim("the-gradient-of-pooling")
def test_goes_to_the_maximum(image, size, upstream):
    """Each upstream value goes to the largest pixel of its block, and the others get 0."""
    expect_close(max_pool_gradient(image, size, upstream), routed(image, size, upstream))


@max_pool_gradient.claim("the-gradient-of-pooling", examples=4)
def test_pooling_gradient_is_derivative(image, size, upstream):
    """The gradient agrees with finite differences."""
    slopes = numeric_gradient(lambda x: np.vdot(upstream, pooled(x, size)), image)
    found = max_pool_gradient(image, size, upstream)
    expect_close(found, slopes, "your gradient", "finite differences", tolerance=1e-5)


@max_pool_gradient.claim("the-gradient-of-pooling", inputs=tied_pools, examples=12, edge=True)
def test_ties_share_one_gradient(image, size, upstream):
    """Tied pixels share their block's upstream value in any way, but get it only once in all."""
    found = max_pool_gradient(image, size, upstream)
    expect_close(blocks(found, size).sum(axis=2), upstream, "your total in each block", "upstream")
    most = routed(image, size, upstream)
    expect(
        (found >= np.minimum(most, 0) - 1e-6) & (found <= np.maximum(most, 0) + 1e-6),
        "Only a block's largest pixels get a share, and each share is between none and all.",
        your_gradient=found,
    )


@max_pool_gradient.claim("the-gradient-of-pooling", inputs=ragged_pools, examples=12, edge=True)
def test_leftovers_get_zero(image, size, upstream):
    """Pixels that pooling drops have a gradient of 0."""
    expect_close(max_pool_gradient(image, size, upstream), routed(image, size, upstream))


@max_pool_gradient.claim("the-gradient-of-pooling", inputs=close_pools, examples=20, edge=True)
def test_only_the_order_matters(image, size, upstream):
    """Only the order of the pixels matters: they may be integers, or differ very little."""
    expect_close(max_pool_gradient(image, size, upstream), routed(image, size, upstream))
