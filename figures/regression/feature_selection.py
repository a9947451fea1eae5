from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


@figure(
    caption="The target is feature 0 minus feature 1, plus noise. Feature 2 is a noisy copy of "
    "feature 0, and the rest are irrelevant. Left: association overlooks feature 1 and favours the "
    "copy. Right: forward selection adds features 0 and 1, and stops.",
    alt="Left: a bar for the correlation of each of six features, tall for 0 and 2 only. Right: "
    "the score falling as features 0 and 1 are added.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((200, 6))
    X[:, 0] += X[:, 1]
    X[:, 2] += X[:, 0]
    y = X[:, 0] - X[:, 1] + 0.5 * rng.standard_normal(200)
    left, right = canvas.subplots(1, 2)
    sizes = np.abs(code.associations(X, y))
    left.bar(range(2), sizes[:2], color=ORANGE, label="needed")
    left.bar(range(2, 6), sizes[2:], fill=False, edgecolor=GREY, label="not needed")
    left.legend(loc="upper right")
    left.set(xlabel="feature", ylabel="size of correlation with y", xticks=range(6), ylim=(0, 0.75))
    score = partial(code.l0_score, X, y, lam=3.0)
    order = [int(j) for j in code.forward_selection(lambda features: score(list(features)), 6)]
    steps = range(len(order) + 1)
    right.plot([score(order[:step]) for step in steps], "o-", color=BLUE)
    right.set_xticks(steps, ["none", *map(str, order)])
    right.set(xlabel="feature added", ylabel="L0 score", ylim=(0, None))
