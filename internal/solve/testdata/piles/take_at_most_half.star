"""Take at least one stone and at most half of one pile."""

position = piles(min = 1, max = 2e18)

def moves(p):
    return [replace(p, i, x - t) for i, x in enumerate(p) for t in range(1, x // 2 + 1)]
