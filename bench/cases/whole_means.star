"""Count the subsets of 1 to n whose mean is a whole number."""

n = read_int(1, 60)
print(len([s for s in subsets(range(1, n + 1), 1) if sum(s) % len(s) == 0]))
