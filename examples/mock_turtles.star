"""Mock Turtles: turn over up to three coins, the rightmost of them from T to H."""

position = row(max = 300)

def flips(i):
    return [others + (i,) for others in subsets(range(i), max = 2)]
