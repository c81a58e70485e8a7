"""Take any number of stones from each of one or two piles."""

position = piles(min = 1, max = 1e9)

def moves(p):
    out = [replace(p, i, x) for i in range(len(p)) for x in range(p[i])]
    for i, j in subsets(range(len(p)), min = 2, max = 2):
        out += [replace(replace(p, i, x), j, y) for x in range(p[i]) for y in range(p[j])]
    return out
