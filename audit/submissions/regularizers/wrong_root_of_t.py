"""Cuts at sqrt(t), forgetting the half in front of the squared distance."""

import numpy as np


def prox_l0(z, t):
    return np.where(np.abs(z) > np.sqrt(t), z, 0.0)
