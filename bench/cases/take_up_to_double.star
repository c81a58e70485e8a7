"""Fibonacci Nim: first take any part of the pile, then at most twice what was just taken."""

position = numbers("n", min = 2)

def start(n):
    return (n, n - 1)

def moves(n, most):
    return [(n - k, min(2 * k, n - k)) for k in range(1, min(n, most) + 1)]
