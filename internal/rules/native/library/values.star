# What values of every kind can do.

def sequence(xs):
    return xs

def truth(x):
    return True

def is_none(x):
    return False

def int_equal(a, b):
    return a == b

def tuple_equal(a, b):
    if not points(a):
        return every([equal(a[i], b[i]) for i in fields(a)])
    for i in fields(a):
        if not equal(a[i], b[i]):
            return False
    return True

def unequal(a, b):
    return not equal(a, b)

def int_compare(a, b):
    check(kind(a) != ENDING)
    return (a > b) - (a < b)

def tuple_compare(a, b):
    for i in fields(a):
        if not equal(a[i], b[i]):
            return compare(a[i], b[i])
    return 0

def int_less(a, b):
    check(kind(a) != ENDING)
    return a < b

def less(a, b):
    return compare(a, b) < 0

def greater(a, b):
    return less(b, a)

def at_most(a, b):
    return not less(b, a)

def at_least(a, b):
    return at_most(b, a)

def max(a, b):
    return most(a, b) if kind(a) == INT else b if less(a, b) else a

def min(a, b):
    return least(a, b) if kind(a) == INT else b if less(b, a) else a

def chosen(found, best):
    check(found)
    return best

GOLDEN = -0x61c8864680b583eb

def mix(hash, x):
    product = wrapping_product(hash ^ x, GOLDEN)
    return product ^ (product >> 32)

def finish(hash):
    return (wrapping_product(hash, GOLDEN) >> 33) & 0x7fffffff

def int_hashed(x, hash):
    return mix(hash, x)

def tuple_hashed(x, hash):
    for field in x:
        hash = hashed(field, hash)
    return hash

def convert(x, to):
    """Returns x in the shape of to."""
    if alike(x, to):
        return x
    if kind(to) == SPLIT and kind(x) != SPLIT:
        return like(to, tuple_of((convert(x, item(to)),), item(to)))
    return loosened(x) if kind(to) == ANY else converted(x, to)

def tuple_converted(x, to):
    if kind(to) == LIST:
        return tuple_of([convert(field, item(to)) for field in x], item(to))
    check(len(x) == len(to))
    return [convert(x[i], to[i]) for i in fields(to)]

def list_converted(xs, to):
    if kind(to) == TUPLE:
        check(xs.count == len(to))
        return [convert(xs[i], to[i]) for i in fields(to)]
    made = new_list(item(to), xs.count, xs.flags & (FORM | FROZEN))
    for i in range(xs.count):
        made[i] = convert(xs[i], item(to))
    return like(to, made)

def dict_converted(d, to):
    made = convert(keys(d), to)
    made.flags = VIEW_FORM
    return made
