"""Swap two neighbours of which the first is the larger."""

position = piles(min = 1, max = 1e9, count = 1000, ordered = True)

def moves(p):
    return [p[:i] + (p[i + 1], p[i]) + p[i + 2:] for i in range(len(p) - 1) if p[i] > p[i + 1]]
