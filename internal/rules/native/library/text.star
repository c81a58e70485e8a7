# A string is the address of its bytes and their count, so a slice of one costs nothing.

def start_of(s):
    return word(s, 0)

def new_text(count):
    return like("", allocate((count + 7) & -8), count)

def part(s, first, count):
    return like("", wrapping_sum(start_of(s), first), count)

def str_len(s):
    return natural(word(s, 1), 40)

def str_truth(s):
    return len(s) > 0

def str_index(s, i):
    if rare(not below(i, len(s))):
        return part(s, from_the_end(i, len(s)), 1)
    return part(s, i, 1)

def str_slice(s, first, last, step):
    start, count, stride = span(len(s), first, last, step)
    if stride == 1:
        return part(s, start, count)
    made = new_text(count)
    for i in range(count):
        made[i] = s[start + i * stride]
    return made

def str_plus(a, b):
    made = new_text(len(a) + len(b))
    copy_bytes(start_of(made), start_of(a), len(a))
    copy_bytes(start_of(made) + len(a), start_of(b), len(b))
    return made

def str_plus_in_place(a, b):
    return plus(a, b)

def str_times(s, n):
    subroutine()
    check(abs(n) < 1 << 31 and len(s) * n < 1 << 30)
    made = new_text(len(s) * most(n, 0))
    for i in range(n):
        copy_bytes(start_of(made) + i * len(s), start_of(s), len(s))
    return made

def same_bytes(a, b, count):
    if is_constant(count) and count <= 1:
        return count == 0 or bytes(a)[0] == bytes(b)[0]
    for i in range(count >> 3):
        if int64s(a)[i] != int64s(b)[i]:
            return False
    return last_bytes(a, count) == last_bytes(b, count)

def last_bytes(start, count):
    """Returns those that do not fill a word."""
    return int64s(start)[count >> 3] & (1 << 8 * (count & 7)) - 1

def str_equal(a, b):
    return len(a) == len(b) and same_bytes(start_of(a), start_of(b), len(b) if is_constant(len(b)) else len(a))

def str_compare(a, b):
    for i in range(least(len(a), len(b))):
        if a[i] != b[i]:
            return a[i] - b[i]
    return len(a) - len(b)

def str_hashed(s, hash):
    for i in range(len(s) >> 3):
        hash = mix(hash, int64s(start_of(s))[i])
    return mix(hash, last_bytes(start_of(s), len(s)) ^ (len(s) & 7) << 56)

def str_find(s, sought):
    for i in range(len(s) - len(sought) + 1):
        if equal(part(s, i, len(sought)), sought):
            return i
    return -1

def str_contains(s, sought):
    return find(s, sought) >= 0

def str_index_of(s, sought):
    at = find(s, sought)
    check(at >= 0)
    return at

def str_count(s, sought):
    check(len(sought) > 0)
    found, at = 0, 0
    while at + len(sought) <= len(s):
        here = equal(part(s, at, len(sought)), sought)
        found, at = found + here, at + (len(sought) if here else 1)
    return found

def str_startswith(s, end):
    if kind(end) != STR:
        return interpreted(".startswith", False, (s, end))
    return len(end) <= len(s) and equal(part(s, 0, len(end)), end)

def str_endswith(s, end):
    if kind(end) != STR:
        return interpreted(".endswith", False, (s, end))
    return len(end) <= len(s) and equal(part(s, len(s) - len(end), len(end)), end)

def str_join(between, words):
    subroutine()
    count = len(between) * most(words.count - 1, 0)
    for s in words:
        count += len(s)
    made = new_text(count)
    at = start_of(made)
    for i in range(words.count):
        if len(between) > 0 and i > 0:
            copy_bytes(at, start_of(between), len(between))
            at += len(between)
        s = words[i]
        copy_bytes(at, start_of(s), len(s))
        at += len(s)
    return made

def str_replace_all(s, old, new):
    subroutine()
    if len(old) == 0:
        return interpreted(".replace", s, (s, old, new))
    made = new_text(len(s) + count(s, old) * (len(new) - len(old)))
    read, written = 0, 0
    while read < len(s):
        if startswith(part(s, read, len(s) - read), old):
            copy_bytes(start_of(made) + written, start_of(new), len(new))
            read, written = read + len(old), written + len(new)
        else:
            made[written] = s[read]
            read, written = read + 1, written + 1
    return made

def str_ord(s):
    check(len(s) == 1 and s[0] < 128)
    return s[0]

def chr(code):
    check(below(code, 128))
    made = new_text(1)
    made[0] = code
    return made

def str_str(s):
    return s

def int_str(n):
    if kind(n) != INT:
        return interpreted("str", "", (n,))
    made, rest, at = new_text(24), abs(n), 24
    while rest > 0 or at == 24:
        at -= 1
        made[at], rest = 48 + rest % 10, rest // 10
    made[at - 1] = 45
    return part(made, at - (n < 0), 24 - at + (n < 0))

def formatted(x):
    if kind(x) == ANY:
        check(tag(x) != LIST)
        return interpreted("str", "", (x,))
    return str(x)

def str_to_int(s):
    n = 0
    for i in range(len(s)):
        if rare(not below(s[i] - 48, 10)):
            return interpreted("int", 0, (s,))
        n = 10 * n + (s[i] - 48)
    check(len(s) > 0)
    return n
