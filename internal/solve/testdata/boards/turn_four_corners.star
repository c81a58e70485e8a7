"""Turning Corners: turn over the four corners of a rectangle whose bottom-right coin shows T."""

position = grid(max = 80)

def flips(r, c):
    return [[(y, x), (y, c), (r, x), (r, c)] for y in range(r) for x in range(c)]
