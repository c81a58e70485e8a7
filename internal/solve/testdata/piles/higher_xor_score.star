"""Both scores start at 0. Remove a number and XOR it into your score. When none is left the higher score wins; equal
scores draw."""

position = piles(max = 1e9, count = 1e5)

def start(p):
    return (p, 0, 0)

def moves(p, mine, theirs):
    if len(p) == 0:
        if mine == theirs:
            return DRAW
        return WIN if mine > theirs else LOSE
    return [(without(p, i), theirs, mine ^ x) for i, x in enumerate(p)]
