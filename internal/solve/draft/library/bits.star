"""Bits and digits of integers that are not negative."""

def lowbit(n):
    return n & -n

# The count of trailing zero bits.
def ctz(n):
    return popcount(lowbit(n) - 1) if n > 0 else 0

def bit_length(n):
    length = 0
    while n > 0:
        n, length = n >> 1, length + 1
    return length

def digit_sum(n):
    return sum(digits(n, 10))

def digits_or_none(n, base):
    return digits(n, base) if n > 0 else []

# The Fibonacci numbers up to n, from the largest down to 1.
def fibonacci_down_from(n):
    terms, a, b = [], 1, 1
    while b <= n:
        terms.append(b)
        if a > n - b:
            break
        a, b = b, a + b
    return reversed(terms)

# Highest first.
def zeckendorf_digits(n):
    found = []
    for term in fibonacci_down_from(n):
        found.append(int(term <= n))
        if term <= n:
            n -= term
    return found

def least_zeckendorf_term(n):
    for term in fibonacci_down_from(n):
        if term < n:
            n -= term
        elif term == n:
            break
    return n

# The nim product of two numbers of 2 * half bits.
def nim_product_within(a, b, half):
    if a <= 1 or b <= 1:
        return a * b
    a1, a0, b1, b0 = a >> half, a % (1 << half), b >> half, b % (1 << half)
    low = nim_product_within(a0, b0, half // 2)
    if a1 == 0 and b1 == 0:
        return low
    cross, high = nim_product_within(a0 ^ a1, b0 ^ b1, half // 2), nim_product_within(a1, b1, half // 2)
    return ((cross ^ low) << half) ^ low ^ nim_product_within(high, 1 << (half - 1), half // 2)

def nim_product(a, b):
    return nim_product_within(a, b, 32)
