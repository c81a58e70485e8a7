"""Take the same number from every pile that is not empty, at most as many as the smallest has."""

position = piles(min = 1, max = 1e9)

def moves(p):
    return [[x - t for x in p if x > t] for t in range(1, p[0] + 1)] if p else []
