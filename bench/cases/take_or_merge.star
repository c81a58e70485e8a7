"""Take one stone, or put two piles together."""

position = piles(min = 1)

def tidy(p):
    return tuple(sorted([x for x in p if x > 0]))

def moves(p):
    out = set()
    for i in range(len(p)):
        out.add(tidy(replace(p, i, p[i] - 1)))
        for j in range(i):
            out.add(tidy(without(replace(p, j, p[i] + p[j]), i)))
    return out
