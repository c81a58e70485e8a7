"""Ruler: turn over an unbroken run of coins whose rightmost coin shows T."""

position = row(max = 300)

def flips(i):
    return [list(range(j, i + 1)) for j in range(i + 1)]
