"""Ignores improvements smaller than 1e-12."""


def early_stop(update, error, w, patience, max_steps):
    best, best_w, best_t = error(w), w.copy(), 0
    for t in range(1, max_steps + 1):
        w = update(w)
        if error(w) < best - 1e-12:
            best, best_w, best_t = error(w), w.copy(), t
        if t - best_t >= patience:
            break
    return best_w, best_t
