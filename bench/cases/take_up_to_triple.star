"""Take at most the limit, after which the limit is three times what was taken."""

position = numbers("n", "limit")

def moves(n, limit):
    return [(n - k, min(3 * k, n - k)) for k in range(1, min(n, limit) + 1)]
