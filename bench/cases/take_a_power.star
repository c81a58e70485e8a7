"""Take a power of two or of three."""

position = numbers("n")

def powers(base, most):
    found = [1]
    while found[-1] * base <= most:
        found.append(found[-1] * base)
    return found

def moves(n):
    return [n - p for p in powers(2, n) + powers(3, n) if p <= n]
