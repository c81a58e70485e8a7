"""n coins lie in a ring. Take 1 to k that lie side by side. Whoever takes the last coin wins."""

case = read_cases(100)
n = read_int(3, 1e9)
k = read_int(1, 10)

def moves(length, is_ring):
    takes = range(1, min(k, length) + 1)
    if is_ring:
        return [(length - d, False) for d in takes]
    return [split((left, False), (length - d - left, False)) for d in takes for left in range(length - d + 1)]

print("Case %d:" % case, "first" if wins(n, True) else "second")
