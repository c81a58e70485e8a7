"""Turning Corners: turn over the four corners of a rectangle, the bottom-right one from T to H."""

position = grid(max = 50)

def flips(r, c):
    return [[(y, x), (y, c), (r, x), (r, c)] for y in range(r) for x in range(c)]
