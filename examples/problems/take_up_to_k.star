"""Take 1 to k stones from one of the piles. Whoever cannot move loses."""

read_cases(1e4)
n = read_int(1, 2e5, total = 2e5)
k = read_int(1, 1e9)
a = read_ints(n, 1, 1e9)

def moves(piles):
    return [sorted(replace(piles, i, x - d)) for i, x in enumerate(piles) for d in range(1, min(k, x) + 1)]

print("Alice" if wins(a) else "Bob")
