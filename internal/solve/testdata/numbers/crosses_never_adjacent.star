"""A strip of n blank cells. A move puts a cross in a blank cell that has no cross next to it."""

position = numbers("n", min = 1, max = 1e9)

def start(n):
    return ((0,) * n,)

def moves(strip):
    return [(replace(strip, i, 1),) for i in range(len(strip)) if 1 not in strip[max(0, i - 1):i + 2]]
