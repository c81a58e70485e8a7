"""A piece moves one cell down, one cell right, or k cells along the diagonal, on a board of n by m."""

position = numbers("n", "m", "k", min = 1, max = 1e9)

def moves(n, m, k):
    return [(a, b, k) for a, b in ((n - 1, m), (n, m - 1), (n - k, m - k)) if a >= 1 and b >= 1]
