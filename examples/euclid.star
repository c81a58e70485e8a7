"""Euclid: take a multiple of the smaller pile from the larger; whoever empties a pile wins."""

position = numbers("a", "b", min = 1, max = 1e9)

def moves(a, b):
    if a == 0 or b == 0:
        return []
    return ([(a - t * b, b) for t in range(1, a // b + 1)] +
            [(a, b - t * a) for t in range(1, b // a + 1)])
