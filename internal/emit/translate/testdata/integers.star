"""Arithmetic, and the built-ins on integers."""

read_cases(20)
a = read_int(-1000, 1000)
b = read_int(1, 12)
big = read_int(1, 1e18)
MOD = 1000000007

print(a // b, a % b, a // -b, a % -b, -a, ~a, +a, abs(a), a << b, a >> b, a & b, a | b, a ^ b, 1 << b, 2 - (a - b))
print(big * big % MOD, (big * big * a + big * 3 - 7) % (big + 1), -big * big % -MOD, pow(big, big) % MOD if big < 99 else 0)
print(pow(a, b, MOD), pow(b, -1, MOD), (1 << b * 20) % MOD, factorial(b + 30) % MOD, sum([big * k for k in range(40)]) % MOD)
print(pow(big, b) > 1000, pow(a, b + 20) <= big, big * big == 0, a * big * big < -5, (1 if a > 0 else 2) * 2000000000)
print(gcd(a, b), gcd(a, b, 12), gcd(*[a, 6]), lcm(a, b), lcm(*range(1, b)), isqrt(big), popcount(big), comb(b + 40, b), comb(3, b))
print(is_prime(big), is_prime(a), [p for p in range(big, big + 40) if is_prime(p)], divisors(b * 30), digits(big), digits(b, 2))
print(int(a > 0), int(str(a)), int("101", 2), bool(a), a or b, a and b, not a, max(a, b, 3), min(2, 5), factorial(b))
print(a in range(-5, 500), b in (1, 2, 3), b not in [4], b in range(0, 12, 3), list(range(b, -b, -5)), xor([a, b]), mex([0, b, 1]))
x, y = a, b
x, y = y, x + y
x *= 3
x //= 2
x %= 7
y <<= 2
y ^= x
y |= 1
y &= 255
y -= x
print(x, y, "%d:%s %x%%" % (a, b, b * 20), "<%d>" % a, "{} {k} {{".format(a, k = b), sep = "|")
