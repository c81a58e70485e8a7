def item_or_zero(items, i):
    return items[i] if -len(items) <= i and i < len(items) else 0

def alternating_sum(items):
    return sum(items[::2]) - sum(items[1::2])

def occurring_once(items):
    return [x for x, times in zip(distinct(items), multiplicities(items)) if times == 1]

# What is left once equal items are removed, two by two.
def unpaired_items(items):
    return [x for x, times in zip(distinct(items), multiplicities(items)) if times % 2 == 1]

# The place of the first item that is not 0, or the length.
def leading_zeros(items):
    i = 0
    while i < len(items) and items[i] == 0:
        i += 1
    return i

def leading_nonzeros(items):
    i = 0
    while i < len(items) and items[i] != 0:
        i += 1
    return i

def place_of_least(items):
    return list(items).index(min(items)) if items else 0

def place_of_greatest(items):
    return list(items).index(max(items)) if items else 0

# Overlapping ones count too.
def occurrences(word, piece):
    return len([i for i in range(len(word)) if word[i:i + len(piece)] == piece])

def sums_of_windows(items, width):
    width = max(min(width, len(items)), 1)
    sums, total = [], 0
    for i, x in enumerate(items):
        total += x
        if i + 1 >= width:
            sums.append(total)
            total -= items[i + 1 - width]
    return sums

# How many items have each binary digit, from the lowest.
def counts_by_bit(items):
    counts = []
    for x in items:
        place = 0
        while x >> place > 0:
            if place == len(counts):
                counts.append(0)
            counts[place] += x >> place & 1
            place += 1
    return counts

# The items are cells of a row that starts at 1. These are the free stretches before each, from the left.
def free_cells_before(items):
    return [gap - 1 for gap in differences([0] + sorted(items))]

def or_of(items):
    bits = 0
    for x in items:
        bits |= x
    return bits

# By a Fenwick tree over the places, taken from the largest item down.
def count_inversions(items):
    tree, total = [0] * (len(items) + 1), 0
    for _, place in sorted([(x, i) for i, x in enumerate(items)], reverse = True):
        i = place
        while i > 0:
            total += tree[i]
            i -= i & -i
        i = place + 1
        while i < len(tree):
            tree[i] += 1
            i += i & -i
    return total

def differences(items):
    return [items[i] - items[i - 1] for i in range(1, len(items))]

# Of equal items.
def lengths_of_runs(items):
    lengths = []
    for i, x in enumerate(items):
        if i > 0 and x == items[i - 1]:
            lengths[-1] += 1
        else:
            lengths.append(1)
    return lengths

# Of the stretches without a 0.
def lengths_of_blocks(items):
    lengths = []
    for i, x in enumerate(items):
        if x != 0 and (i == 0 or items[i - 1] == 0):
            lengths.append(1)
        elif x != 0:
            lengths[-1] += 1
    return lengths

def mismatches_with_reverse(items):
    return [int(items[i] != items[-1 - i]) for i in range(len(items) // 2)]

def without_matching_ends(items):
    i = 0
    while 2 * i + 1 < len(items) and items[i] == items[-1 - i]:
        i += 1
    return items[i:len(items) - i]

# What is left once equal neighbours are removed, two by two.
def after_cancelling_pairs(items):
    stack = []
    for x in items:
        if stack and stack[-1] == x:
            stack.pop()
        else:
            stack.append(x)
    return stack

def running_sums(items):
    out = list(items)
    for i in range(1, len(out)):
        out[i] += out[i - 1]
    return out

def running_xors(items):
    out = list(items)
    for i in range(1, len(out)):
        out[i] ^= out[i - 1]
    return out

def running_maxima(items):
    out = list(items)
    for i in range(1, len(out)):
        out[i] = max(out[i], out[i - 1])
    return out

def running_minima(items):
    out = list(items)
    for i in range(1, len(out)):
        out[i] = min(out[i], out[i - 1])
    return out

def transposed(rows):
    return [[row[j] for row in rows] for j in range(len(rows[0]) if rows else 0)]

def xors_of_antidiagonals(rows):
    xors = [0] * (len(rows) + len(rows[0]) - 1 if rows and rows[0] else 0)
    for i, row in enumerate(rows):
        for j, x in enumerate(row):
            xors[i + j] ^= x
    return xors
