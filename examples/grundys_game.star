"""Grundy's game: break a heap into two heaps of different sizes."""

position = numbers("n", min = 1, max = 1e4)

def moves(n):
    return [split(a, n - a) for a in range(1, (n + 1) // 2)]
