"""There is an even count of piles. Take stones from exactly half of them, any number from each."""

position = piles(min = 1, max = 50, count = 50)

def valid(p):
    return len(p) % 2 == 0

def moves(p):
    out = []
    for chosen in subsets([i for i in range(len(p)) if p[i] > 0], min = len(p) // 2, max = len(p) // 2):
        for left in product(*[range(p[i]) for i in chosen]):
            out.append([x for i, x in enumerate(p) if i not in chosen] + list(left))
    return out
