import numpy as np
import sympy as sp

from solutions.classification import classification_losses as losses

from .algebra import same

m = sp.Symbol("m", real=True)


def test_squared_error_in_terms_of_the_margin():
    assert all(same((m - y) ** 2, (y * m - 1) ** 2) for y in (-1, 1))
    assert losses.squared_loss(np.array([4.0, -2.0])).tolist() == [4.5, 4.5]


def test_derivatives_of_the_logistic_loss():
    loss = sp.log(1 + sp.exp(-m))
    assert same(loss.diff(m), -1 / (1 + sp.exp(m)))
    assert same(loss.diff(m, 2), sp.exp(m) / (1 + sp.exp(m)) ** 2)


def test_bounds_touch_at_zero():
    grid = np.arange(-50, 51) / 10
    scales = {losses.hinge_loss: 1, losses.squared_loss: 2, losses.logistic_loss: 1 / np.log(2)}
    for loss, scale in scales.items():
        room = scale * loss(grid) - losses.zero_one_loss(grid)
        assert room.min() > -1e-12 and abs(room[50]) < 1e-12


def test_quoted_values():
    assert losses.logistic_loss(np.zeros(1)).round(3) == 0.693
    assert losses.zero_one_loss(np.array([-3.0, -1.0, 1.0])).tolist() == [1, 1, 0]
