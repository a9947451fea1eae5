import math


def initial_score(y, loss):
    mean = sum(y) / len(y)
    return mean if loss == "squared" else 2 * math.atanh(mean)


def negative_gradient(y, scores, loss):
    # For the logistic loss: the label as 0 or 1, minus the predicted probability.
    result = []
    for target, score in zip(y, scores, strict=True):
        if loss == "squared":
            result.append(target - score)
        else:
            result.append((target + 1) / 2 - (1 + math.tanh(score / 2)) / 2)
    return result


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    models = []

    def predict(X_new):
        scores = [initial_score(y, loss)] * len(X_new)
        for model in models:
            for i, value in enumerate(model(X_new)):
                scores[i] += step * value
        return scores

    for _ in range(rounds):
        models.append(fit(X, negative_gradient(y, predict(X), loss)))
    return predict
