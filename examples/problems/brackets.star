"""Count the ways to match n pairs of brackets, modulo 998244353."""

read_cases(1e5)
n = read_int(1, 1e6)

def ways(left, depth):
    if depth < 0 or depth > left:
        return 0
    return 1 if left == 0 else (ways(left - 1, depth + 1) + ways(left - 1, depth - 1)) % 998244353

ways = cache(ways)
print(ways(2 * n, 0))
