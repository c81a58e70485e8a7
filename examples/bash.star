"""Bash's game: take from 1 to k stones from one pile."""

position = numbers("n", max = 1e18)
k = param("k", 3)  # change it with --set k=5

def moves(n):
    return [n - t for t in range(1, min(k, n) + 1)]
