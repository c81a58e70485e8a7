"""Lasker's Nim: take stones from one pile, or break one pile into two."""

position = piles(min = 1, max = 1e9)

def moves(p):
    out = []
    for i, x in enumerate(p):
        rest = without(p, i)
        out.append(rest)
        for y in range(1, x):
            out.append(rest + (y,))
            out.append(rest + (y, x - y))
    return out
