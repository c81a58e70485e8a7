# Built-ins and methods that compile as the rules do. Each leaves a rare case to the interpreter by failing.
# So does ord, for any letter outside ASCII; and "" + x, where x is no string.

def factorial(n):
    product = 1 if n >= 0 else fail()
    for i in range(2, n + 1):
        product *= i
    return product

def comb(n, k):
    ways = int(k <= n) if min(n, k) >= 0 else fail()
    for i in range(min(k, n - k)):
        ways = ways * (n - i) // (i + 1)
    return ways

def mex(xs):
    items = list(xs)
    occurs = [False] * (len(items) + 1)
    for x in items:
        if x >= 0 and x < len(items):
            occurs[x] = True
    return occurs.index(False)

# After the first r, the items stay in their first order. Place i has left[i] more items to try.
def permutations(xs, r = None):
    items = tuple(xs)
    n = len(items)
    size = n if r == None else r if r >= 0 else fail()
    out = []
    if size <= n:
        order, left, i = list(items), list(range(n, n - size, -1)), 0
        while i >= 0:
            out.append(tuple(order[:size]))
            i = size - 1
            while i >= 0 and left[i] == 1:
                order.append(order.pop(i))
                left[i] = n - i
                i -= 1
            if i >= 0:
                left[i] -= 1
                order[i], order[-left[i]] = order[-left[i]], order[i]
    return out

def dict_setdefault(d, key, default = None):
    if key not in d:
        d[key] = default
    return d[key]

def set_issubset(s, other):
    items = list(other)
    return all([x in items for x in s])

def set_issuperset(s, other):
    return all([x in s for x in other])

def string_find(s, part, start = 0):
    rest, n = s[start:], len("" + part)
    for i in range(len(rest) - n + 1):
        if rest[i:i + n] == part:
            return i + len(s) - len(rest)
    return -1

def string_rfind(s, part):
    n = len("" + part)
    for i in range(len(s) - n, -1, -1):
        if s[i:i + n] == part:
            return i
    return -1

def string_index(s, part, start = 0):
    i = s.find(part, start)
    return i if i >= 0 else fail()

def string_rindex(s, part):
    i = s.rfind(part)
    return i if i >= 0 else fail()

def string_startswith(s, part):
    return s[:len("" + part)] == part

def string_endswith(s, part):
    return s[max(len(s) - len("" + part), 0):] == part

def string_count(s, part):
    n = len("" + part) or fail()
    if n == 1:
        return len([c for c in s.elems() if c == part])
    return len(s.split(part)) - 1

def string_split(s, separator, most = -1):
    n = len("" + separator) or fail()
    start, cuts = 0, most + 0
    parts = []
    for i in range(len(s) + 1):
        if i == len(s):
            parts.append(s[start:])
        elif i >= start and cuts != 0 and s[i:i + n] == separator:
            parts.append(s[start:i])
            start, cuts = i + n, cuts - 1
    return parts

def string_replace(s, old, new, most = -1):
    return ("" + new).join(s.split(old, most))

def string_lstrip(s, letters):
    i = 0 if "" + letters else fail()
    while i < len(s) and chr(ord(s[i])) in letters:
        i += 1
    return s[i:]

def string_rstrip(s, letters):
    return s[::-1].lstrip(letters)[::-1]

def string_strip(s, letters):
    return s.lstrip(letters).rstrip(letters)

def string_isdigit(s):
    return s != "" and all([chr(ord(c)) in "0123456789" for c in s.elems()])

def string_isalpha(s):
    return s != "" and all([c >= "a" and c <= "z" for c in s.lower().elems()])

def string_lower(s):
    return "".join([chr(ord(c) + 32 * int(c >= "A" and c <= "Z")) for c in s.elems()])

def string_upper(s):
    return "".join([chr(ord(c) - 32 * int(c >= "a" and c <= "z")) for c in s.elems()])
