"""Start from 1. A move multiplies by 2 to 9. Whoever first reaches n or more wins."""

position = numbers("n", min = 2, max = 4294967295)

def start(n):
    return (n, 1)

def moves(n, product):
    return [] if product >= n else [(n, product * f) for f in range(2, 10)]
