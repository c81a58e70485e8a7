"""Take any number from one of three piles, or the same number from all three."""

position = numbers("a", "b", "c", max = 1e9)

def moves(a, b, c):
    return ([(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)] + [(a, b, x) for x in range(c)] +
            [(a - t, b - t, c - t) for t in range(1, min(a, b, c) + 1)])
