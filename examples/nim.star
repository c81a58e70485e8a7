"""Nim: take one or more stones from a single pile."""

position = piles(max = 1e18)

def moves(p):
    return [replace(p, i, x) for i in range(len(p)) for x in range(p[i])]
