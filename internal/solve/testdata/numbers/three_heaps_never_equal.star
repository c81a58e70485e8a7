"""Nim with three heaps, where no move may leave two heaps of the same size; two empty heaps count as the same size."""

position = numbers("a", "b", "c", min = 1, max = pow(10, 18) - 1)

def valid(a, b, c):
    return a < b and b < c

def moves(a, b, c):
    p = (a, b, c)
    return [sorted(replace(p, i, x)) for i in range(3) for x in range(p[i]) if x not in p]
