"""A chip on cell n moves 1, 2 or k cells towards cell 0."""

position = numbers("n", "k", min = (0, 3), max = 1e9)

def moves(n, k):
    return [(n - t, k) for t in (1, 2, k) if t <= n]
