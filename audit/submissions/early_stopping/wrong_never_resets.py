"""Does not reset the count of bad steps after an improvement."""


def early_stop(update, error, w, patience, max_steps):
    best, best_w, best_t, bad = error(w), w.copy(), 0, 0
    for t in range(1, max_steps + 1):
        w = update(w)
        if error(w) < best:
            best, best_w, best_t = error(w), w.copy(), t
        else:
            bad += 1
        if bad >= patience:
            break
    return best_w, best_t
