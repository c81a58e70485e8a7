"""Take as many stones as one of the pile's decimal digits, or leave a half, a third or a fifth of it, rounded down."""

position = numbers("n")

def moves(n):
    if n == 0:
        return []
    return [n - d for d in digits(n) if d > 0] + [n // k for k in (2, 3, 5)]
