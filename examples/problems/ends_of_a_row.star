"""Players take a number from either end of a row. By how much does the first player lead?"""

n = read_int(1, 3000)
a = read_ints(n, 1, 1e9)

def lead(l, r):
    return 0 if l > r else max(a[l] - lead(l + 1, r), a[r] - lead(l, r - 1))

lead = cache(lead)
print(lead(0, n - 1))
