"""A knight on an endless quarter board makes any of its four jumps that bring it nearer to the corner."""

position = numbers("x", "y", min = 1, max = 1e9)

def moves(x, y):
    jumps = [(x - 2, y + 1), (x - 2, y - 1), (x + 1, y - 2), (x - 1, y - 2)]
    return [(a, b) for a, b in jumps if a >= 1 and b >= 1]
