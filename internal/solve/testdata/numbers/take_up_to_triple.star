"""First take any part of the pile, then at most three times what was just taken."""

position = numbers("n", min = 2, max = 1e8)

def start(n):
    return (n, n - 1)

def moves(n, most):
    return [(n - k, min(3 * k, n - k)) for k in range(1, min(n, most) + 1)]
