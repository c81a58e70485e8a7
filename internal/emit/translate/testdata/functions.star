"""Functions at several types, closures, None, values of mixed types, and the order of effects."""

read_cases(20)
n = read_int(1, 6)
a = read_ints(n, 0, 9)

def distinct(items):
    return sorted(set(items))

def first_even(items):
    for x in items:
        if x % 2 == 0:
            return x

def best_pair(items, limit = None, step = 1):
    best = None
    for i in range(0, len(items), step):
        if (limit == None or items[i] < limit) and (best == None or (items[i], i) > best):
            best = (items[i], i)
    return best

def tree(k):
    return k if k < 2 else (tree(k - 1), tree(k // 2))

def leaves(t):
    return 1 if type(t) == "int" else sum([leaves(part) for part in t])

def paths(k):
    met = []
    def ways(left):
        met.append(left)
        return 1 if left < 2 else ways(left - 1) + ways(left - 2)
    def scaled(x):
        return k * x
    scaled = cache(scaled)
    return ways(k), met, scaled(2) + scaled(2)

def fold(f, items, start):
    for x in items:
        start = f(start, x)
    return start

def even(k):
    return k == 0 or odd(k - 1)

def odd(k):
    return k != 0 and even(k - 1)

def total(first, *others):
    return first + sum(others)

def remembered(k, memo = {}):
    memo[k] = len(memo)
    return len(memo)

def say(x):
    print("said", x)
    return x

def shout(x):
    if x > 3:
        return
    print(x)

def arrives(items):
    return items + (n,)

arrives = cache(arrives)
twice = lambda x: 2 * x
print(distinct(a), distinct([(x % 2, 1) for x in a]), *distinct([str(x) for x in a]))
print(first_even(a), (first_even(a) or 0) + 1, best_pair(a), best_pair(a, step = 2), best_pair(a, 0), tree(n), leaves(tree(n)))
print(paths(n), fold(max, a, 0), fold(lambda t, x: t + str(x), a, ""), twice(n), even(n), total(1), total(1, 2, *a), arrives([1]))
print(remembered(1), remembered(n), "none" if n > 3 else n, *["YES", n, None])
stack = list(a) + [1, 2]
print(stack.pop() - stack.pop(), say(1) + say(2), any([say(x) > 0 for x in a]), max(say(3), say(4)), (say(5), say(6)))
shout(n)
x = n
x = str(x) + "!"
for x in [x, "?"]:
    print(x)
nothing = []
for u, v in nothing:
    print(u + v, nothing[u])
