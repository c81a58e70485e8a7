"""The numbers are the different squares, counted from 0, on which coins lie. Move one coin to any empty square
further left; it may pass other coins."""

position = piles(max = 1e9, count = 100)

def valid(p):
    return len(set(p)) == len(p)

def moves(p):
    return [replace(p, i, x) for i in range(len(p)) for x in range(p[i]) if x not in p]
