"""Take stones from a pile, and half as many from the pile to its left, as far as it has them."""

position = piles(ordered = True)

def moves(p):
    out = []
    for i, x in enumerate(p):
        for k in range(1, x + 1):
            q = list(p)
            q[i] -= k
            if i > 0:
                q[i - 1] = max(0, q[i - 1] - k // 2)
            out.append(q)
    return out
