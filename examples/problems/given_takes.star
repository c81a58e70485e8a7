"""Take from one of the piles any count of stones that the input allows. Whoever cannot move loses."""

k = read_int(1, 100)
takes = read_ints(k, 1, 1e4, distinct = True)
read_cases(100)
n = read_int(1, 100)
piles = read_ints(n, 0, 1e4)

def moves(stones):
    return [stones - d for d in takes if d <= stones]

print("W" if wins(split(*piles)) else "L")
