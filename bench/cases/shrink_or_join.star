"""Take a stone, or join two piles. The Grundy number of piles of 1 to n stones."""

n = read_int(1, 60)

def moves(p):
    taken = [sorted([y for y in replace(p, i, x - 1) if y > 0]) for i, x in enumerate(p)]
    return taken + [sorted(without(replace(p, i, p[i] + p[j]), j)) for j in range(len(p)) for i in range(j)]

print(grundy(list(range(1, n + 1))))
