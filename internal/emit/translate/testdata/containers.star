"""Lists, tuples, dicts, sets and strings."""

read_cases(20)
n = read_int(2, 5)
a = read_ints(n, 0, 6)
s = read_word("ab?", (1, 7))

xs = list(a)
alias, pair = xs, a
xs += [9]
pair += (9,)
xs.extend(xs)
xs.insert(1, 7)
xs.remove(9)
print(alias, a, pair, xs.pop(), xs.pop(0), xs.pop(-2), xs.index(7), xs, sorted(a) == a, tuple(sorted(a)) == a)
print(a[::-1], a[1:], a[:-1], a[-9:9:2], a[3:0:-2], reversed(a), replace(a, -1, 8), without(a, 0), count(a, 1), a * 2, (), (n,))
print(sorted(a, reverse = True), sorted(enumerate(a), key = lambda p: -p[1]), max(a, key = lambda x: x % 3), min(zip(a, a[1:])))
print(subsets(a, 1, 2), permutations(a[:3], 2), product(a[:2], repeat = 2), product(a[:2], [True]), zip(*[a, a]), rectangle(2, n))
print(sum([[x] for x in a], []), max([x for x in a if x > 4] or [-1]), any([x > 5 for x in a]), all(a), len([1 for x in a if x]))
print(flip([0, 1, 0], [1, 2]), flip([[0, 1]], [(0, 0)]), connected(rectangle(2, 2), containing = (1, 1))[:], connected([0, 1, 2], 1)[:])
grid = [[0] * n for _ in range(2)]
for i, x in enumerate(a):
    grid[x % 2][i] += x
    grid[0][i], grid[1][i] = grid[1][i], grid[0][i]
for i, x in enumerate(xs[:1] + xs, 1):
    if x == 3:
        break
print(grid, i, neighbours(6, zip(a, a[1:])))

times = {}
for x in a:
    times[x] = times.get(x, 0) + 1
    times.setdefault(9, len(times))
times[a[0]] += 5
print(times.items(), times.keys(), times.values(), times.get(5), times.pop(9), times.pop(8, -1), 3 in times, max(times, key = times.get))
times.update([(7, 7)])
print(times.popitem(), [k for k in times], dict(zip(a, a)) == {x: x for x in a}, (times | {1: 1}).items(), {"a": (1, 2)}["a"])
seen = set(a)
same = seen
seen.add(8)
seen.discard(a[0])
seen |= set([7])
seen -= set([1])
print(list(same), list(seen & set([8, 2])), list(seen | set([0])), list(seen ^ set(a)), seen <= set(range(9)), seen.pop(), list(seen.union(a)))

print(s[::-1], s[1:3], s * 2, s + "!", s < "b", "ab" in s, s.count("a"), s.find("b"), s.rfind("a"), s.replace("?", "xy"), s.upper())
print("-".join(s.split("?")), s.strip("a"), s.startswith("a"), s.endswith(("b", "?")), s.isalpha(), "12".isdigit(), *" a  b".split())
print(ord(s[0]), chr(97 + n), "".join(sorted(s.elems())), max(s.elems()), list(s.elem_ords()), s.removeprefix("a"), type(s), type(a))

def across_the_mask(step):
    """Sets that stay within 0 to 63, and sets that leave it on the way."""
    held, other = set(), set([63, 0, 5])
    for i in range(12):
        x = i * step % 71 - i // 11
        held.add(x)
        held.discard(x - 2 * step)
        if i % 5 == 4:
            held ^= other
            other.add(held.pop())
        print(list(held), x in held, 64 in held, held < held | other, other <= held, held == set(list(held)[::-1]), list(held - other))
    held &= other
    held.update([3, 3, 64])
    held.remove(3)
    other.clear()
    print(list(held), len(other), held.issubset(range(70)), set(["a", "b"]) == set(["b", "a"]))

for step in [1, 5, 21, 32]:
    across_the_mask(step)
