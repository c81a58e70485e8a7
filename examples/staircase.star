"""Staircase Nim: move stones from one step to the step below; those that leave the first step are gone."""

position = piles(max = 1e9, ordered = True)

def moves(p):
    out = [replace(p, 0, x) for x in range(p[0])]
    for i in range(1, len(p)):
        for k in range(1, p[i] + 1):
            out.append(replace(replace(p, i, p[i] - k), i - 1, p[i - 1] + k))
    return out
