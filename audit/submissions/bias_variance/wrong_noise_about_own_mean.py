"""The noise is measured about the mean target, and not about the truth."""


def decompose(predictions, truth, targets):
    return (predictions.mean(0) - truth) ** 2, predictions.var(0), (targets - truth).var(0)
