"""Count the paths across a grid of n by m cells that go only right or down, modulo 10^9 + 7."""

n = read_int(1, 1e6)
m = read_int(1, 1e6)

row = [1] * m
for _ in range(n - 1):
    for c in range(1, m):
        row[c] = (row[c] + row[c - 1]) % 1000000007
print(row[-1])
