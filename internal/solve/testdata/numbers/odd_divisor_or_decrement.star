"""Divide n by an odd divisor above 1, or lower an n above 1 by 1."""

position = numbers("n", min = 1, max = 1e9)

def moves(n):
    return [n // d for d in divisors(n) if d > 1 and d % 2 == 1] + ([n - 1] if n > 1 else [])
