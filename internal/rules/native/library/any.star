# A value whose kind only the run can tell is that kind and a word. For None both are 0, and a string is boxed.

def tag(x):
    return word(x, 0)

def anys(address):
    return list_at(None, address)

def loosened(x):
    if kind(x) == VOID:
        return None
    if kind(x) == TUPLE or kind(x) == LIST:
        return like(None, LIST, convert(x, anys(0)))
    return like(None, kind(x), boxed(x) if kind(x) == STR else x)

def any_converted(x, to):
    if kind(to) == TUPLE or kind(to) == LIST:
        check(tag(x) == LIST)
        return convert(anys(word(x, 1)), to)
    check(tag(x) == kind(to))
    return array(to, word(x, 1))[0] if kind(to) == STR else like(to, word(x, 1))

def as_list(x):
    return convert(x, anys(0))

def as_text(x):
    return convert(x, "")

def any_is_none(x):
    return tag(x) == 0

def any_truth(x):
    return word(x, 1) != 0 if tag(x) != STR and tag(x) != LIST else len(x) > 0

def any_len(x):
    return len(as_text(x)) if tag(x) == STR else as_list(x).count

def any_equal(a, b):
    if tag(a) != tag(b):
        check(tag(a) + tag(b) != INT + BOOL or tag(a) * tag(b) == 0)
        return False
    if tag(a) == STR:
        return equal(as_text(a), as_text(b))
    return equal(as_list(a), as_list(b)) if tag(a) == LIST else word(a, 1) == word(b, 1)

def any_compare(a, b):
    if tag(a) == STR:
        return compare(as_text(a), as_text(b))
    if tag(a) == LIST:
        return compare(as_list(a), as_list(b))
    check(tag(a) == tag(b) and (tag(a) == INT or tag(a) == BOOL))
    return compare(word(a, 1), word(b, 1))

def any_hashed(x, hash):
    if tag(x) == STR:
        return hashed(as_text(x), hash)
    return hashed(as_list(x), hash) if tag(x) == LIST else mix(hash, word(x, 1))

def any_plus(a, b):
    if tag(a) == INT:
        return loosened(word(a, 1) + convert(b, 0))
    return loosened(plus(as_text(a), as_text(b))) if tag(a) == STR else loosened(plus(as_list(a), as_list(b)))

def any_plus_in_place(a, b):
    return loosened(plus_in_place(as_list(a), as_list(b))) if tag(a) == LIST else plus(a, b)

def any_times(a, b):
    return loosened(convert(a, 0) * convert(b, 0))

def any_index(x, i):
    return loosened(index(as_text(x), i)) if tag(x) == STR else index(as_list(x), i)

def any_slice(x, first, last, step):
    if tag(x) == STR:
        return loosened(slice(as_text(x), first, last, step))
    return loosened(slice(as_list(x), first, last, step))

def any_contains(xs, x):
    return contains(as_text(xs), as_text(x)) if tag(xs) == STR else contains(as_list(xs), x)

def any_count(xs, x):
    return count(as_text(xs), as_text(x)) if tag(xs) == STR else count(as_list(xs), x)
