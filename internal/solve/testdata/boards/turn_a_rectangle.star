"""Rugs: turn over every coin of a rectangle whose bottom-right coin shows T."""

position = grid(max = 60)

def flips(r, c):
    return [[(y, x) for y in range(top, r + 1) for x in range(left, c + 1)]
            for top in range(r + 1) for left in range(c + 1)]
