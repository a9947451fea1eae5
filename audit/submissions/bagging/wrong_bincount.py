"""The votes are counted by np.bincount, which takes no negative labels."""

import numpy as np


def majority_vote(votes):
    return np.array([np.bincount(column).argmax() for column in votes.T])
