"""Take any number from one pile, or the same number from both. Whoever takes the last stone loses."""

position = numbers("a", "b", max = 1e9)
misere = True

def moves(a, b):
    return ([(x, b) for x in range(a)] + [(a, y) for y in range(b)] +
            [(a - k, b - k) for k in range(1, min(a, b) + 1)])
