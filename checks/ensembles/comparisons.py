"""Comparisons that the ensembles share."""

import numpy as np

from mlkata.kit import close, expect_close


def expect_beside_rows(given, wanted, label):
    """The arguments of one call of fit, whose examples may come in any order.

    The last argument is the one under test, and the others say which example each entry is for.
    """

    def in_order(arguments):
        table = np.column_stack(arguments)
        return table[np.lexsort(table.T[::-1]), -1]

    has_shapes = list(map(np.shape, given)) == list(map(np.shape, wanted))
    if not (has_shapes and close(in_order(given), in_order(wanted))):
        expect_close(given[-1], wanted[-1], label)


def expect_same_predictor(predict, wanted, X_new, yours="your predictions", **options):
    """For many rows and for a lone one, whose axis is easily lost."""
    for rows in (X_new, X_new[:1]):
        expect_close(predict(rows), wanted(rows), yours, **options)
