"""Count the words of n bits in which no two ones are neighbours, modulo 10^9 + 7."""

n = read_int(1, 1e18)
print(len([x for x in range(1 << n) if x & (x >> 1) == 0]) % 1000000007)
