import numpy as np

from mlkata.kit import numeric_gradient
from solutions.neural.convolution import convolve_1d, convolve_2d, convolve_2d_gradients, max_pool

rng = np.random.default_rng(0)
x, K, G = (rng.standard_normal(shape) for shape in [(5, 7), (2, 3), (4, 5)])


def test_convolution_multiplies_polynomials():
    assert np.allclose(convolve_1d(x[0], K[0]), np.polymul(x[0], K[0])[2:-2])


def test_both_gradients_are_convolutions():
    for_image = numeric_gradient(lambda x: np.vdot(G, convolve_2d(x, K)), x)
    for_kernel = numeric_gradient(lambda K: np.vdot(G, convolve_2d(x, K)), K)
    assert np.allclose(for_image, convolve_2d(np.pad(G, [(1, 1), (2, 2)]), np.flip(K)))
    assert np.allclose(for_kernel, convolve_2d(np.flip(x), G))


def test_adjoint_identity():
    for_image, for_kernel = convolve_2d_gradients(x, K, G)
    sums = [np.vdot(for_image, x), np.vdot(for_kernel, K)]
    assert np.allclose(sums, np.vdot(G, convolve_2d(x, K)))


def test_outputs_move_with_the_input():
    assert np.allclose(convolve_2d(np.roll(x, 2, axis=1), K)[:, 2:], convolve_2d(x, K)[:, :-2])
    assert np.array_equal(max_pool(np.roll(x, 2, axis=1), 2)[:, 1:], max_pool(x, 2)[:, :-1])
