"""Chomp: lower a column, and every column after it that is higher. The last square is poison."""

position = piles(ordered = True)

def bitten(p, i, height):
    q = []
    for j in range(len(p)):
        q.append(min(p[j], height) if j >= i else p[j])
    return q

def moves(p):
    return [bitten(p, i, h) for i in range(len(p)) for h in range(p[i]) if i or h]
