read_cases(20)
a = read_ints(2, 0, 7)
misere = True

def moves(x, k):
    return [split((y, k), (x - d - y, k)) for d in range(1, k + 1) for y in range(x - d + 1)] or (WIN if k == 3 else [])

print([wins(split(*[(x, k) for x in a])) for k in (1, 2, 3)], wins(a[0], 2))
