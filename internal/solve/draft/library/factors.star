"""Prime factors, and counts of primes."""

# Pollard's rho, for a composite n with no small factor.
def find_divisor(n):
    c = 0
    while True:
        x, y, steps, gaps, divisor, c = 0, 0, 0, 1, 1, c + 1
        while divisor == 1:
            steps, y = steps + 1, (y * y % n + c) % n
            gaps = gaps * abs(x - y) % n
            if gaps == 0:
                divisor = gcd(abs(x - y), n)
            elif steps % 64 == 0:
                divisor = gcd(gaps, n)
            if steps & (steps - 1) == 0:
                x = y
        if divisor != n:
            return divisor

# Upward, with repeats.
def prime_factors(n):
    factors, p = [], 2
    while p < 200 and p * p <= n:
        while n % p == 0:
            factors.append(p)
            n //= p
        p += 1 if p == 2 else 2
    if n <= 1:
        return factors
    if p * p > n or is_prime(n):
        return factors + [n]
    divisor = find_divisor(n)
    return factors + sorted(prime_factors(divisor) + prime_factors(n // divisor))

# For each odd n of at most that many bits, at n // 2: its least prime factor if it is composite, and otherwise 0.
def sieve(bits):
    least = [0] * ((1 << bits) // 2)
    for p in range(3, isqrt(1 << bits) + 1, 2):
        if least[p // 2] == 0:
            for i in range(p * p // 2, len(least), p):
                if least[i] == 0:
                    least[i] = p
    return least

sieve = cache(sieve)

def sieved_least_factor(n):
    return min(n, 2) if n % 2 == 0 else sieve(bit_length(n))[n // 2] or n

# Upward, with repeats.
def sieved_factors(n):
    factors = []
    while n > 1:
        factors.append(sieved_least_factor(n))
        n //= factors[-1]
    return factors

# The primes of at most that many bits. The place of 1 serves for 2.
def sieved_primes(bits):
    return [max(2 * i + 1, 2) for i, factor in enumerate(sieve(bits)) if factor == 0]

sieved_primes = cache(sieved_primes)

def count_primes_up_to(n):
    return count_up_to(sieved_primes(bit_length(n)), n)
