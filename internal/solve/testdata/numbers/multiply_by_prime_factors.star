"""A product starts at 1. A move multiplies it by a prime that divides n. Whoever makes it exactly n wins; if it
passes n the game is a draw."""

position = numbers("n", min = 2, max = 2147483647)

def start(n):
    return (n, 1)

def moves(n, m):
    if m == n:
        return LOSE
    if m > n:
        return DRAW
    return [(n, m * p) for p in divisors(n) if is_prime(p)]
