from typing import Any

import numpy as np
from sklearn.datasets import load_wine

from mlkata.figure import BLUE, GREY, Canvas, Slider, figure


@figure(
    caption="Four factors of the standardised wine data, with both strengths equal to lam. Left: "
    "the L2 penalty takes lam off each singular value. Right: the L1 penalty empties entries of W, "
    "marked by dots, and then whole factors. Red is positive and blue is negative.",
    alt="Left: four bars, each shorter than its outline by the same amount. Right: a grid of red "
    "and blue cells, more of which are empty as lam grows.",
    slider=Slider("lam", [0.5, 1, 2, 3, 4, 6], 3),
    size=(6.6, 2.9),
)
def draw(canvas: Canvas, code: Any, lam: float) -> None:
    X = load_wine().data[::3]
    X, factors = (X - X.mean(axis=0)) / X.std(axis=0), np.arange(1, 5)
    left, right = canvas.subplots(1, 2, width_ratios=[2, 3])
    Z, W = code.fit_l2_pca(X, 4, lam, lam)
    left.bar(factors, np.linalg.svd(Z @ W, compute_uv=False)[:4], color=BLUE, label="of ZW")
    left.bar(factors, np.linalg.svd(X, compute_uv=False)[:4], fill=False, ec=GREY, label="of X")
    left.set(title="L2", xlabel="factor", ylabel="singular value", xticks=factors)
    left.legend()
    W = code.fit_l1_pca(X, 4, lam, lam, np.random.default_rng(0))[1]
    right.pcolormesh(np.arange(1, 14), factors, W, cmap="RdBu_r", vmin=-3, vmax=3)
    rows, columns = np.nonzero(W == 0)
    right.plot(columns + 1, rows + 1, ".", color=GREY)
    right.set(title="L1", xlabel="feature", ylabel="factor", yticks=factors, ylim=(4.5, 0.5))
    right.set_xticks([1, 4, 7, 10, 13])
