"""Divide n by a power of a prime."""

position = numbers("n", min = 1, max = 1e12)

def is_prime_power(d):
    return len([p for p in divisors(d) if is_prime(p)]) == 1

def moves(n):
    return [n // d for d in divisors(n) if is_prime_power(d)]
