from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


@figure(
    caption="Ten weights for the diabetes data. Two strongly correlated blood measurements get "
    "large weights of opposite sign, which the penalty removes first. Single weights may grow or "
    "cross zero, but none stays at zero, and the norm only falls.",
    alt="Left: ten curves of weight against lam, all fading towards zero. Right: their norm, "
    "falling steadily.",
)
def draw(canvas: Canvas, code: Any) -> None:
    X, y = load_diabetes(return_X_y=True)
    X, y = X / X.std(axis=0), (y - y.mean()) / y.std()
    lams = np.geomspace(0.1, 1e5, 50)
    path = np.array([code.fit_ridge(X, y, lam) for lam in lams])
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    left.semilogx(lams, np.delete(path, [4, 5], axis=1), color=GREY, linewidth=1)
    left.semilogx(lams, path[:, 4], color=BLUE, label="total cholesterol")
    left.semilogx(lams, path[:, 5], color=ORANGE, linestyle="--", label="LDL cholesterol")
    left.set(xlabel="lam", ylabel="weight")
    left.legend(loc="lower right")
    right.semilogx(lams, np.linalg.norm(path, axis=1))
    right.set(xlabel="lam", ylabel="norm of the weights")
