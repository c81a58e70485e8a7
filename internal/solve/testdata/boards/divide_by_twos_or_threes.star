"""Coins are numbered from 1. Choose a coin x that shows T, a power d of 2 or of 3, and a count q from 1 to `most`
such that d^q divides x. Turn over x, x / d, ..., x / d^q."""

position = row(max = 30000)
most = param("most", 3)

def flips(i):
    blocks = []
    for base in (2, 3):
        d = base
        while (i + 1) % d == 0:
            x, block = i + 1, [i]
            while x % d == 0 and len(block) <= most:
                x //= d
                block = block + [x - 1]
                blocks.append(block)
            d *= base
    return blocks
