"""One pile of Nim, whose values need cells of two bytes."""

position = numbers("n", max = 1000)

def moves(n):
    return range(n)
