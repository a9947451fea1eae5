"""Returns the gradient for the flipped kernel, without flipping it back."""

import numpy as np


def convolve_2d_gradients(image, kernel, upstream):
    p, q = kernel.shape
    for_image, for_kernel = np.zeros(image.shape), np.zeros((p, q))
    for (i, j), value in np.ndenumerate(upstream):
        for_image[i : i + p, j : j + q] += value * np.flip(kernel)
        for_kernel += value * image[i : i + p, j : j + q]
    return for_image, for_kernel
