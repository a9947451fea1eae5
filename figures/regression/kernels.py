from typing import Any

import numpy as np

from mlkata.figure import BLUE, INK, ORANGE, Canvas, figure


@figure(
    caption="Left: ridge regression on explicit quadratic features and kernel ridge regression "
    "give the same curve. Right: the same solver with two richer kernels. Beyond the data, the "
    "polynomial shoots off and the RBF fit returns to 0.",
    alt="Left: points on a wave, with a parabola that is drawn both as a line and as rings. Right: "
    "two curves that follow the wave and part company at its ends.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    X, grid = np.linspace(-1.5, 1.5, 25)[:, None], np.linspace(-3, 3, 121)[:, None]
    y, lam = np.cos(2.5 * X[:, 0] - 0.6) + rng.normal(0, 0.12, 25), 0.1

    def fitted(kernel: Any, setting: float) -> np.ndarray:
        u = code.fit_kernel_ridge(np.asarray(kernel(X, X, setting)), y, lam)
        return np.asarray(kernel(grid, X, setting)) @ u

    left, right = canvas.subplots(1, 2, sharey=True)
    Z = np.asarray(code.quadratic_features(X))
    w = np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)
    left.plot(grid, fitted(code.polynomial_kernel, 2), color=BLUE, label="kernel, degree 2")
    primal = code.quadratic_features(grid[::5]) @ w
    left.plot(grid[::5], primal, "o", color=ORANGE, fillstyle="none", ms=7, label="features")
    right.plot(grid, fitted(code.polynomial_kernel, 6), color=BLUE, label="degree 6")
    right.plot(grid, fitted(code.rbf_kernel, 0.5), "--", color=ORANGE, label="RBF, sigma 0.5")
    for axes in (left, right):
        axes.plot(X, y, ".", color=INK)
        axes.set(xlabel="x", ylim=(-2, 2.4))
        axes.legend(loc="upper center")
    left.set(ylabel="y")
