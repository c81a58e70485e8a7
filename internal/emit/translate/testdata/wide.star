read_cases(20)
a = read_int(-1e40, 1e40)
b = read_int(1, 1e25)
k = read_int(0, 100)

def fibonacci(i):
    return i if i < 2 else fibonacci(i - 1) + fibonacci(i - 2)

fibonacci = cache(fibonacci)
ones = (1 << k + 32) - 1
for x, y in [(a, b), (a * a * a, -b), (ones * ones << 64, ones), (-(1 << 63), -1), ((1 << 63) - 1, k + 1), (a << k, (1 << 95) + k)]:
    print(x + y, x - y, y - x, x * y, x // y, x % y, x & y, x | y, x ^ y, x >> k, x < y, x == y, len(set([x, y, x + 0])))
print(fibonacci(2 * k), factorial(k), comb(2 * k, k), pow(a, 3), isqrt(a * a + b), gcd(a, b), popcount(b), pow(a, b, b + 1), int(str(a)))
