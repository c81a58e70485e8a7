"""Wythoff: take any number from one pile, or the same number from both."""

position = numbers("a", "b", max = 1e9)

def moves(a, b):
    return ([(x, b) for x in range(a)] +
            [(a, y) for y in range(b)] +
            [(a - k, b - k) for k in range(1, min(a, b) + 1)])
