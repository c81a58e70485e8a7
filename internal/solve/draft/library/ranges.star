def slice_end(length, i):
    return max(length + i, 0) if i < 0 else min(i, length)

def slice_length(length, low, high):
    return max(slice_end(length, high) - slice_end(length, low), 0)

# The sum of items[low:high], given that of each prefix.
def sum_between(prefixes, low, high):
    low, high = slice_end(len(prefixes) - 1, low), slice_end(len(prefixes) - 1, high)
    return prefixes[high] - prefixes[low] if low < high else 0

# The XOR of items[low:high], given that of each prefix.
def xor_between(prefixes, low, high):
    low, high = slice_end(len(prefixes) - 1, low), slice_end(len(prefixes) - 1, high)
    return prefixes[high] ^ prefixes[low] if low < high else 0

# A segment tree: node i holds the greater of nodes 2i and 2i + 1.
def tree_of_maxima(items):
    tree = [0] * len(items) + list(items)
    for i in range(len(items) - 1, 0, -1):
        tree[i] = max(tree[2 * i], tree[2 * i + 1])
    return tree

# A list with the greatest of items[low:high] among its own, and empty if that is.
def maximum_between(tree, low, high):
    length, found = len(tree) // 2, []
    low, high = length + slice_end(length, low), length + slice_end(length, high)
    while low < high:
        if low % 2 == 1:
            found.append(tree[low])
        if high % 2 == 1:
            found.append(tree[high - 1])
        low, high = (low + 1) // 2, high // 2
    return found

# The same for the least, where the tree holds the items negated.
def minimum_between(tree, low, high):
    return [-x for x in maximum_between(tree, low, high)]
