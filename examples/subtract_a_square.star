"""Subtract a square: take a positive square number of stones from one pile."""

position = numbers("n", max = 1e5)

def moves(n):
    return [n - r * r for r in range(1, isqrt(n) + 1)]
