"""Break one bar of chocolate along a line, into two bars of different sizes."""

position = numbers("w", "h", min = 1)

def moves(w, h):
    return ([split((x, h), (w - x, h)) for x in range(1, w) if 2 * x != w] +
            [split((w, y), (w, h - y)) for y in range(1, h) if 2 * y != h])
