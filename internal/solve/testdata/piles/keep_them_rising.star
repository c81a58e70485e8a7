"""The piles never fall from left to right. Take stones from one of them, and keep it so."""

position = piles(max = 1e4, count = 1000)

def moves(p):
    return [replace(p, i, x) for i in range(len(p)) for x in range(p[i - 1] if i else 0, p[i])]
