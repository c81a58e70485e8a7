"""Take one stone from a pile other than the one that was just taken from."""

position = piles(min = 1, max = 100, count = 100)

def start(p):
    return (p, 0)

def moves(free, barred):
    return [(tuple(sorted([y for y in without(free, i) + (barred,) if y > 0])), x - 1) for i, x in enumerate(free)]
