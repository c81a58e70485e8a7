"""Divide the number by a prime, or by the square of one."""

position = numbers("p", min = 1, max = 1e9)

def moves(p):
    return [p // d for q in divisors(p) if is_prime(q) for d in (q, q * q) if p % d == 0]
