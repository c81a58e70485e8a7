"""Count the permutations of n items in which no item stays in place."""

n = read_int(1, 1e6)
print(len([p for p in permutations(range(n)) if all([i != x for i, x in enumerate(p)])]) % 1000000007)
