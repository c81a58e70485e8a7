"""Take a bean from bottle i, and put one in each of the bottles j and k, where i < j <= k."""

position = piles(max = 1e4, count = 21, ordered = True)

def moves(p):
    out = []
    for i in range(len(p)):
        for j in range(i + 1, len(p) if p[i] > 0 else 0):
            for k in range(j, len(p)):
                q = replace(replace(p, i, p[i] - 1), j, p[j] + 1)
                out.append(replace(q, k, q[k] + 1))
    return out
