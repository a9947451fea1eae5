import numpy as np


def convolve_1d(signal, kernel):
    n, p = len(signal), len(kernel)
    return np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(kernel, n), n)[p - 1 :]


def convolve_2d(image, kernel):
    (h, w), (p, q) = image.shape, kernel.shape
    return [
        [(image[i : i + p, j : j + q] * kernel[::-1, ::-1]).sum() for j in range(w - q + 1)]
        for i in range(h - p + 1)
    ]


def convolve_2d_gradients(image, kernel, upstream):
    p, q = kernel.shape
    for_image, for_kernel = np.zeros(image.shape), np.zeros(kernel.shape)
    for i, j in np.ndindex(upstream.shape):
        for a, b in np.ndindex(p, q):
            for_image[i + a, j + b] += upstream[i, j] * kernel[p - 1 - a, q - 1 - b]
            for_kernel[p - 1 - a, q - 1 - b] += upstream[i, j] * image[i + a, j + b]
    return [for_image, for_kernel]


def block(i, j, size):
    return slice(i * size, (i + 1) * size), slice(j * size, (j + 1) * size)


def max_pool(image, size):
    h, w = image.shape
    return [[image[block(i, j, size)].max() for j in range(w // size)] for i in range(h // size)]


def max_pool_gradient(image, size, upstream):
    gradient = np.zeros(image.shape)
    for i, j in np.ndindex(upstream.shape):
        pixels = image[block(i, j, size)]
        tied = pixels == pixels.max()
        gradient[block(i, j, size)] = upstream[i, j] * tied / tied.sum()
    return gradient
