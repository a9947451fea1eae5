import numpy as np

from mlkata.kit import close

from .test_convolution import (
    blocks,
    convolve_1d,
    convolve_2d,
    convolve_2d_gradients,
    convolved,
    gradients,
    max_pool,
    max_pool_gradient,
    pooled,
    routed,
    spread,
)


@convolve_1d.mistake("one-dimension")
def kernel_not_reversed(signal, kernel):
    """You do not reverse the kernel, which gives a cross-correlation. Use kernel[::-1]."""
    return convolved(signal, kernel[::-1])


@convolve_1d.mistake("one-dimension")
def last_window_missed(signal, kernel):
    """The last window is missing. There are n - p + 1 of them."""
    return convolved(signal, kernel)[:-1]


last_window_missed.also(lambda signal, kernel: np.append(convolved(signal, kernel)[:-1], 0))


@convolve_1d.mistake("one-dimension")
def signal_padded(signal, kernel):
    """You let the kernel hang over the ends. Use only the windows that lie inside the signal."""
    return np.convolve(signal, kernel)


signal_padded.also(lambda signal, kernel: np.convolve(signal, kernel, "same"))


@convolve_1d.mistake("one-dimension")
def stored_as_integers(signal, kernel):
    """The output has the signal's type, so integers cut the fractions off. Make it of floats."""
    return convolved(signal, kernel).astype(signal.dtype)


@convolve_2d.mistake("two-dimensions")
def kernel_not_flipped(image, kernel):
    """You do not flip the kernel, which gives a cross-correlation. Use kernel[::-1, ::-1]."""
    return convolved(image, np.flip(kernel))


@convolve_2d.mistake("two-dimensions")
def flipped_along_one_axis(image, kernel):
    """You flip the kernel along one axis only. Flip both: kernel[::-1, ::-1]."""
    return convolved(image, kernel[::-1])


flipped_along_one_axis.also(lambda image, kernel: convolved(image, kernel[:, ::-1]))


@convolve_2d.mistake("two-dimensions")
def last_patches_missed(image, kernel):
    """The last row and column are missing. The output is (h - p + 1, w - q + 1)."""
    return convolved(image, kernel)[:-1, :-1]


last_patches_missed.also(lambda image, kernel: np.pad(convolved(image, kernel)[:-1, :-1], (0, 1)))


@convolve_2d.mistake("two-dimensions")
def output_of_integers(image, kernel):
    """The output has the image's type, so integers cut the fractions off. Make it of floats."""
    return convolved(image, kernel).astype(image.dtype)


def right_only_for_square_kernels():
    image = np.arange(25.0).reshape(5, 5) ** 2

    def is_right(p, q):
        kernel = image[:p, :q]
        if convolve_2d.raises(image, kernel):
            return False
        return close(convolve_2d.unchecked(image, kernel), convolved(image, kernel))

    return is_right(2, 2) and is_right(3, 3) and not (is_right(2, 3) and is_right(3, 2))


@convolve_2d.mistake("two-dimensions", symptom=right_only_for_square_kernels)
def kernel_taken_as_square(image, kernel):
    """It is right only for a square kernel. With p, q = kernel.shape, use p for the rows and q for
    the columns.
    """
    return convolved(image, np.resize(kernel, (len(kernel), len(kernel))))


@convolve_2d_gradients.mistake("gradients-of-a-convolution")
def flip_forgotten(image, kernel, upstream):
    """These are the gradients of a cross-correlation. The forward pass flips the kernel, so both
    gradients must allow for that.
    """
    for_image, for_kernel = gradients(image, np.flip(kernel), upstream)
    return for_image, np.flip(for_kernel)


@convolve_2d_gradients.mistake("gradients-of-a-convolution")
def kernel_gradient_not_flipped_back(image, kernel, upstream):
    """Your second result is the gradient for the flipped kernel. Flip it back."""
    for_image, for_kernel = gradients(image, kernel, upstream)
    return for_image, np.flip(for_kernel)


@convolve_2d_gradients.mistake("gradients-of-a-convolution")
def image_gradient_with_wrong_flip(image, kernel, upstream):
    """The image's gradient has the kernel the wrong way round. Each patch gets the weights that
    multiplied it in the forward pass, which are the flipped kernel.
    """
    return gradients(image, np.flip(kernel), upstream)


@convolve_2d_gradients.mistake("gradients-of-a-convolution")
def overlaps_overwritten(image, kernel, upstream):
    """You overwrite the image's gradient patch by patch. Patches overlap, so add with +=."""
    for_image, (p, q) = np.zeros(image.shape), kernel.shape
    for (i, j), value in np.ndenumerate(upstream):
        for_image[i : i + p, j : j + q] = value * np.flip(kernel)
    return for_image, gradients(image, kernel, upstream)[1]


@convolve_2d_gradients.mistake("gradients-of-a-convolution")
def upstream_ignored(image, kernel, upstream):
    """You leave out upstream. By the chain rule, it weights each output's contribution."""
    return gradients(image, kernel, np.ones(upstream.shape))


def wrong_only_for_integers():
    image, *rest = np.arange(6).reshape(2, 3), np.array([[0.5, 0.25]]), np.full((2, 2), 0.5)
    wanted = gradients(image, *rest)[0]
    if not np.allclose(convolve_2d_gradients(1.0 * image, *rest)[0], wanted):
        return False
    refuses = convolve_2d_gradients.raises(image, *rest)
    return bool(refuses) or not convolve_2d_gradients(image, *rest)[0].any()


@convolve_2d_gradients.mistake("gradients-of-a-convolution", symptom=wrong_only_for_integers)
def image_gradient_of_integers(image, kernel, upstream):
    """The image's gradient has the image's type, and integers cannot hold fractions. Make it with
    np.zeros(image.shape), not np.zeros_like.
    """
    for_image, for_kernel = gradients(image, kernel, upstream)
    return np.add(0, for_image, out=np.zeros_like(image)), for_kernel


@max_pool.mistake("max-pooling")
def blocks_overlap(image, size):
    """Your window moves one pixel at a time. It should move by size, so that none overlap."""
    return np.lib.stride_tricks.sliding_window_view(image, (size, size)).max(axis=(2, 3))


blocks_overlap.also(
    lambda image, size: blocks_overlap.versions[0](image, size)[
        : image.shape[0] // size, : image.shape[1] // size
    ]
)


@max_pool.mistake("max-pooling")
def maximum_starts_at_zero(image, size):
    """You return 0 for a block of negative pixels. Start the maximum at -np.inf."""
    return np.maximum(pooled(image, size), 0)


@max_pool.mistake("max-pooling")
def blocks_averaged(image, size):
    """You take the mean of each block. Take its maximum."""
    return blocks(image, size).mean(axis=2)


@max_pool.mistake("max-pooling")
def reshaped_in_wrong_order(image, size):
    """Your reshape groups pixels that are not a block. The order is (rows, size, columns, size)."""
    return image.reshape(len(image) // size, -1, size, size).max(axis=(2, 3))


@max_pool.mistake("max-pooling")
def leftovers_kept(image, size):
    """You pool the partial blocks at the edges too. Drop them."""
    padding = [(0, -length % size) for length in image.shape]
    return pooled(np.pad(image, padding, "edge"), size)


@max_pool.mistake("max-pooling")
def leftovers_not_cut_off(image, size):
    """Your reshape fails when size does not divide the image. Slice the leftovers off first."""
    h, w = image.shape
    return image.reshape(h // size, size, w // size, size).max(axis=(1, 3))


@max_pool_gradient.mistake("the-gradient-of-pooling")
def whole_block_gets_gradient(image, size, upstream):
    """Every pixel of a block gets some gradient. Only the largest affects the output."""
    return spread(upstream, image, size)


whole_block_gets_gradient.also(
    lambda image, size, upstream: spread(upstream, image, size) / size**2
)


@max_pool_gradient.mistake("the-gradient-of-pooling")
def mask_not_weighted(image, size, upstream):
    """You mark the largest pixel with 1, or with its own value. It gets the upstream value."""
    return routed(image, size, np.ones(upstream.shape))


mask_not_weighted.also(lambda image, size, upstream: routed(image, size, pooled(image, size)))


@max_pool_gradient.mistake("the-gradient-of-pooling")
def ties_each_get_everything(image, size, upstream):
    """Every tied pixel gets the whole upstream value. Give it to one, or divide it among them."""
    return routed(image, size, upstream)


@max_pool_gradient.mistake("the-gradient-of-pooling")
def gradient_of_integers(image, size, upstream):
    """The gradient has the image's type, so integers cut the fractions off. Use np.zeros."""
    ties = (blocks(image, size) == pooled(image, size)[..., None]).sum(axis=2)
    return routed(image, size, upstream / ties).astype(image.dtype)


@max_pool_gradient.mistake("the-gradient-of-pooling")
def near_ties_share(image, size, upstream):
    """You treat pixels that are merely close as tied. Compare with ==: the maximum is one of the
    pixels, so it is not rounded.
    """
    tied = np.isclose(image, spread(pooled(image, size), image, size))
    return tied * spread(upstream / blocks(tied, size).sum(axis=2), image, size)


@max_pool_gradient.mistake("the-gradient-of-pooling")
def block_corner_misplaced(image, size, upstream):
    """The gradient lands in the wrong block. Block (i, j) starts at row i * size and column
    j * size: add those to the position within it.
    """
    return placed(image, size, upstream, stride=1)


def placed(image, size, upstream, stride):
    found = np.zeros(image.shape)
    for (i, j), best in np.ndenumerate(blocks(image, size).argmax(axis=2)):
        found[i * stride + best // size, j * stride + best % size] = upstream[i, j]
    return found


block_corner_misplaced.also(lambda *arguments: placed(*arguments, stride=0))
