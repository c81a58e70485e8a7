"""What laws of counts need."""

def sieved_least_factor(n):
    return sieve(bit_length(n))[n] or n
