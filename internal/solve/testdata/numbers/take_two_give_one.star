"""Take 2i stones from one pile, throw i away and put i on the other pile."""

position = numbers("x", "y", max = 1e18)

def moves(x, y):
    return ([(x - 2 * i, y + i) for i in range(1, x // 2 + 1)] +
            [(x + i, y - 2 * i) for i in range(1, y // 2 + 1)])
