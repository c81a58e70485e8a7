"""Lists of integers."""

def distinct(items):
    return sorted(set(items))

# How often each value occurs, from the least value up.
def multiplicities(items):
    counts, rising = [], sorted(items)
    for i, x in enumerate(rising):
        if i == 0 or x != rising[i - 1]:
            counts.append(0)
        counts[-1] += 1
    return counts

# Whether each value occurs an even number of times.
def pairs_off(items):
    return all([times % 2 == 0 for times in multiplicities(items)])

def run_lengths(items, wanted):
    lengths = [0]
    for x in items:
        if x == wanted:
            lengths[-1] += 1
        elif lengths[-1] > 0:
            lengths.append(0)
    return [length for length in lengths if length > 0]

def min_or_zero(items):
    return min(items) if len(items) > 0 else 0

def max_or_zero(items):
    return max(items) if len(items) > 0 else 0

def first_or_one(items):
    return items[0] if len(items) > 0 else 1

def gcd_of(items):
    common = 0
    for x in items:
        common = gcd(common, x)
    return common

# How many items of a sorted list are at most x.
def count_up_to(rising, x):
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        if rising[middle] <= x:
            low = middle + 1
        else:
            high = middle
    return low

def contains(rising, x):
    place = count_up_to(rising, x)
    return place > 0 and rising[place - 1] == x

# Term k of the sequence that begins with first and goes on by a[i] = weights[0] * a[i - 1] + ..., modulo m unless
# that is 0. Reducing x^k by that rule leaves the weight of each first term.
def recurrence_term(first, weights, k, m):
    order = len(first)
    power = [1] + [0] * (order - 1)
    for odd in digits(max(k, 0), 2):
        square = [0] * (2 * order)
        for i, a in enumerate(power):
            for j, b in enumerate(power):
                square[i + j + odd] += a * b % m if m > 0 else a * b
        for i in range(2 * order - 1, order - 1, -1):
            for j, weight in enumerate(weights):
                square[i - 1 - j] += square[i] % m * weight % m if m > 0 else square[i] * weight
        power = [x % m if m > 0 else x for x in square[:order]]
    if m > 0:
        return sum([term * weight % m for term, weight in zip(first, power)]) % m
    return sum([term * weight for term, weight in zip(first, power)])
