"""Take a number of stones that divides the pile, but not one stone and not all."""

position = numbers("n", min = 1)

def moves(n):
    return [n - d for d in divisors(n) if 1 < d and d < n]
