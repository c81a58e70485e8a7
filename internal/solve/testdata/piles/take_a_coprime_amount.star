"""From a pile of x stones take y, where 1 <= y <= x and gcd(x, y) = 1."""

position = piles(min = 1, max = 1e7, count = 3e5)

def moves(p):
    return [replace(p, i, x - y) for i, x in enumerate(p) for y in range(1, x + 1) if gcd(x, y) == 1]
