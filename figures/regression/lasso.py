from functools import cache
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure

DATA = load_diabetes()
X = DATA.data / DATA.data.std(axis=0)
y = (DATA.target - DATA.target.mean()) / DATA.target.std()
LAMS = [2, 4, 8, 15, 30, 60, 120, 200, 300]


@cache
def weights(code: Any, lam: float) -> np.ndarray:
    return code.fit_lasso(X, y, lam)


@figure(
    caption="The lasso on the diabetes data. Raise lam and the weights reach exactly zero one "
    "after another, until none is left beyond lambda_max.",
    alt="Left: ten curves of weight against lam, each of which ends on zero. Right: bars for the "
    "weights at the chosen lam, with crosses for those that are zero.",
    slider=Slider("lam", LAMS, start=30),
)
def draw(canvas: Canvas, code: Any, lam: float) -> None:
    lams = np.union1d(np.geomspace(2, 300, 20), LAMS)
    left, right = canvas.subplots(1, 2)
    left.semilogx(lams, [weights(code, each) for each in lams], color=GREY, linewidth=1)
    left.axvline(lam, color=BLUE)
    left.set(xlabel="lam", ylabel="weight")
    w, positions = weights(code, lam), np.arange(X.shape[1])
    right.barh(positions, w, color=BLUE)
    right.plot(w[w == 0], positions[w == 0], "x", color=ORANGE, markersize=7, markeredgewidth=2)
    right.set_yticks(positions, DATA.feature_names)
    right.set(
        xlabel="weight", ylabel="feature", xlim=(-0.2, 0.4), title=f"{np.sum(w == 0)} exact zeros"
    )
