"""Take as many stones as a prime factor of the pile, or divide the pile by one."""

position = numbers("n", min = 1)

def factors(n):
    found = []
    p = 2
    while p * p <= n:
        if n % p == 0:
            found.append(p)
            while n % p == 0:
                n //= p
        p += 1
    if n > 1:
        found.append(n)
    return found

def moves(n):
    ps = factors(n)
    return [n - p for p in ps if p < n] + [n // p for p in ps]
