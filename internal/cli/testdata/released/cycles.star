"""Step down by k, or from a multiple of 7 stay put: some positions are drawn."""

k = param("k", 2)
position = numbers("n", max = 1000)

def moves(n):
    return ([n - k] if n >= k else []) + ([n] if n % 7 == 3 else [])
