"""Take at least one stone from a pile, and then move any of its other stones to other piles that are not empty."""

position = piles(min = 1, max = 100, count = 10)

def shares(rest, stones):
    if not rest:
        return [((), stones)]
    return [((rest[0] + t,) + tail, left) for t in range(stones + 1) for tail, left in shares(rest[1:], stones - t)]

def moves(p):
    out = []
    for i, x in enumerate(p):
        for rest, left in shares(without(p, i), x - 1):
            out += [rest + ((y,) if y else ()) for y in range(left + 1)]
    return out
