"""Count the ways to place n queens, row by row."""

n = read_int(1, 30)

def ways(placed):
    if len(placed) == n:
        return 1
    row = len(placed)
    return sum([ways(placed + [c]) for c in range(n) if all([c != x and abs(c - x) != row - r for r, x in enumerate(placed)])])

print(ways([]))
