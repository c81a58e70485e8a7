"""Misère Nim: as Nim, but whoever takes the last stone loses."""

position = piles(min = 1, max = 1e9)
misere = True

def moves(p):
    return [replace(p, i, x) for i in range(len(p)) for x in range(p[i])]
