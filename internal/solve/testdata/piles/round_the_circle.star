"""Players go round a circle of piles, each taking stones from the next. Whoever meets an empty pile loses."""

position = piles(min = 1, max = 1e9, count = 50, ordered = True)

def moves(p):
    return [p[1:] + (x,) for x in range(p[0])]
