"""Eat the whole of the largest pile, or one sweet from every pile. Whoever eats the last sweet loses."""

position = piles(min = 1, max = 1e9)
misere = True

def moves(p):
    return [p[:-1], [x - 1 for x in p if x > 1]] if p else []
