def negate(x):
    return 0 - x

def inverted(x):
    return x ^ -1

def abs(x):
    return most(x, 0 - x)

def int_times(n, xs):
    return times(xs, n)

def int_to_int(x):
    check(kind(x) != ENDING)
    return x

def popcount(n):
    check(n >= 0)
    return ones(n)

def isqrt(n):
    check(n >= 0)
    root = rough_root(n)
    return root - (wrapping_difference(n, wrapping_product(root, root)) < 0)

def gcd(a, b):
    a, b = abs(a), abs(b)
    while b != 0:
        a, b = b, a % b
    return a

def lcm(a, b):
    return 0 if a == 0 or b == 0 else abs(a // gcd(a, b) * b)

def pow(base, exponent):
    check(exponent >= 0)
    power = 1
    while exponent > 0:
        if exponent & 1:
            power *= base
        exponent >>= 1
        if exponent > 0:
            base *= base
    return power

def wide_add_mod(a, b, m):
    subroutine()
    return (a % m + b % m) % m

def wide_sub_mod(a, b, m):
    subroutine()
    return (a % m - b % m) % m

def wide_mul_mod(a, b, m):
    subroutine()
    check(m > 0)
    x, y = a % m, b % m
    return x * y % m if (x | y) >> 31 == 0 else host("mul_mod", x, y, m)

def mul_mod(a, b, m):
    if rare((a | b) >> 31 != 0):
        return wide_mul_mod(a, b, m)
    return natural(wrapping_product(a, b), 62) % m

def pow_mod(base, exponent, m):
    if is_constant(exponent) and exponent < 0:
        return interpreted("pow", 0, (base, exponent, m))

    # Otherwise this may stand for pow(base, exponent) % m, in which a negative exponent is a mistake.
    check(exponent >= 0)
    return squared_up(1 % m, base % m, exponent, m)

def squared_up(power, base, exponent, m):
    while exponent > 0:
        if exponent & 1:
            power = mul_mod(power, base, m)
        base, exponent = mul_mod(base, base, m), exponent >> 1
    return power

def factorial(n):
    check(n >= 0)
    result = 1
    for i in range(n):
        result *= i + 1
    return result

def factorial_mod(n, m):
    check(n >= 0)
    result = 1 % m
    for i in range(n):
        result = mul_mod(result, i + 1, m)
    return result

def comb(n, k):
    subroutine()
    check(n >= 0 and k >= 0)
    result = like(0, k <= n)
    for i in range(least(k, n - k)):
        common = gcd(result, i + 1)
        result = result // common * ((n - i) // ((i + 1) // common))
    return result

def is_prime(n):
    if n < 3 or n & 1 == 0:
        return n == 2
    if n < SIEVE_SIZE:
        return odd_composites()[n >> 1] == 0
    return host("is_prime", n) != 0

def divisors(n):
    subroutine()
    check(n >= 0)
    if n > 1000:
        return list_at(0, host("divisors", n))
    made = empty_list(0)
    for d in range(1, isqrt(n) + 1):
        if n % d == 0:
            append(made, d)
    for d in reversed(made):
        if d * d < n:
            append(made, n // d)
    return made

def digits(n, base):
    check(n >= 0 and base >= 2)
    made = empty_list(0)
    while n > 0 or made.count == 0:
        append(made, n % base)
        n //= base
    return reversed(made)

def sum(xs):
    total = 0
    for x in xs:
        total += x
    return total

def xor_of(xs):
    total = 0
    for x in xs:
        total ^= x
    return total

def gcd_of(xs):
    result = 0
    for x in xs:
        result = gcd(result, x)
    return result

def lcm_of(xs):
    result = 1
    for x in xs:
        result = lcm(result, x)
    return result

def mex(xs):
    items, count = array(0, xs.data), xs.count
    end = machine.top + count + 8
    reserve(end)
    for i in range((count >> 3) + 1):
        int64s(machine.top)[i] = 0
    occurs = bytes(machine.top)
    for i in range(count):
        at = items[i]
        occurs[at if below(at, count) else count] = below(at, count)
    missing = 0
    while occurs[missing]:
        missing += 1
    return missing
