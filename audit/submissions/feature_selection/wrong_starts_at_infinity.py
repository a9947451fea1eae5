"""Never scores the empty set, so it always adds a first feature."""

import numpy as np


def forward_selection(score, d):
    chosen, current = [], np.inf
    while len(chosen) < d:
        value, j = min((score([*chosen, j]), j) for j in range(d) if j not in chosen)
        if value >= current:
            break
        chosen.append(j)
        current = value
    return chosen
