"""Kayles: knock down one pin, or two that stand side by side, from a line of pins."""

position = numbers("n", max = 1e18)

def moves(n):
    return [split(left, n - down - left) for down in (1, 2) for left in range(n - down + 1)]
