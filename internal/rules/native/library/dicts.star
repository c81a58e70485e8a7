# A dict is a list of entries (hash, key, value) in the order of their coming, with open-addressed slots that lead to
# them. A set has () for each value. An entry that is gone stays in place, until the slots are made anew.

GONE = -1
BIT_WORDS = (0, 1, 2, 3)

def new_dict(example, expected = 0):
    d = like(example, allocate(DICT_BYTES))
    d.data, d.slots, d.count, d.live, d.flags = 0, 0, 0, 0, LIST_FORM
    if unordered(d):  # it may never need slots
        d.room, d.first = 0, 0
        for i in BIT_WORDS:
            bits_of(d)[i] = 0
        return d
    room = 8
    while room < expected:
        room *= 2
    lay_out(d, room)
    return d

def lay_out(d, room):
    subroutine()
    old, count, live, old_slots = items_of(d), d.count, d.live, d.slots
    d.data, d.slots = allocate(8 * size(item(d)) * room), allocate(8 * room)
    d.count, d.room, d.first = 0, room, 0
    for i in range(room):
        int64s(d.slots)[i] = 0
    for i in range(count):
        if old[i][0] != GONE:
            enter(d, old[i])
    d.live = live
    if count > 1 << 16:
        host("discard", word(old, 0), 8 * size(item(d)) * count)
        host("discard", old_slots, 8 * count)

def enter(d, entry):
    slots, mask = int32s(d.slots), 2 * d.room - 1
    at = entry[0] & mask
    while slots[at] != 0:
        at = (at + 1) & mask
    d[d.count] = entry
    d.count += 1
    d.live += 1
    slots[at] = d.count

def hash_of(key):
    if kind(key) == INT:
        return finish(key)
    return finish(hashed(key, 0))

def seek(d, key, hash):
    """Returns the place of a key's entry, or -1."""
    if kind(key) == ANY and d.live > 0:
        equal(d[d.first][1], key)  # gives up on a boolean among integers
    if unordered(d) and d.room == 0:
        return -1
    slots, mask = int32s(d.slots), 2 * d.room - 1
    at = hash & mask
    while slots[at] != 0:
        entry = d[slots[at] - 1]
        if entry[0] == hash and equal(entry[1], key):
            return slots[at] - 1
        at = (at + 1) & mask
    return -1

def entry_of(d, key):
    return seek(d, key, hash_of(key))

def entries(d):
    for i in range(d.first, d.count):
        if d[i][0] != GONE:
            emit(d[i])

def dict_store(d, key, value):
    subroutine()
    will_change(d)
    enter_or_change(d, key, value)

def enter_or_change(d, key, value):
    hash = hash_of(key)
    at = seek(d, key, hash)
    if at >= 0:
        d[at] = (hash, d[at][1], value)
        return
    if rare(d.count == d.room):
        touch(d)
        lay_out(d, most(2 * d.room if 2 * d.live > d.room else d.room, 8))
    enter(d, (hash, key, value))

def take_out(d, at):
    check(d.flags == LIST_FORM and at >= 0)
    entry = d[at]
    d[at], d.live = (GONE, entry[1], entry[2]), d.live - 1
    while d.first < d.count and d[d.first][0] == GONE:
        d.first += 1
    return entry

def dict_len(d):
    return d.live

def dict_truth(d):
    return d.live > 0

def dict_contains(d, key):
    if rare(needs_entry(d, key)):
        return entry_of(d, key) >= 0
    return bit_in(d, key) != 0

def dict_index(d, key):
    at = entry_of(d, key)
    check(at >= 0)
    return d[at][2]

def dict_lookup(d, key, otherwise):
    at = entry_of(d, key)
    return convert(d[at][2], otherwise) if at >= 0 else otherwise

def dict_setdefault(d, key, value):
    if not contains(d, key):
        store(d, key, value)
    return index(d, key)

def dict_pop(d, key, otherwise = omitted):
    at = entry_of(d, key)
    if kind(otherwise) == VOID:
        return take_out(d, at)[2]
    check(d.flags == LIST_FORM)
    return convert(take_out(d, at)[2], otherwise) if at >= 0 else otherwise

def dict_popitem(d):
    check(d.live > 0)
    entry = take_out(d, d.first)
    return entry[1], entry[2]

def dict_clear(d):
    check(d.flags == LIST_FORM)
    touch(d)
    d.count, d.live = 0, 0
    lay_out(d, 8)

def dict_keys(d):
    made = new_list(item(d)[1], 0, LIST_FORM, d.live)
    for entry in entries(d):
        append(made, entry[1])
    return made

def dict_values(d):
    made = new_list(item(d)[2], 0, LIST_FORM, d.live)
    for entry in entries(d):
        append(made, entry[2])
    return made

def dict_items(d):
    made = new_list((item(d)[1], item(d)[2]), 0, LIST_FORM, d.live)
    for entry in entries(d):
        append(made, (entry[1], entry[2]))
    return made

def dict_update(d, other):
    check(d.flags == LIST_FORM)
    for key, value in other if kind(other) == LIST else items(other):
        store(d, convert(key, item(d)[1]), convert(value, item(d)[2]))

def dict_to_dict(d):
    made = new_dict(d, d.live)
    for entry in entries(d):
        enter(made, entry)
    return made

def list_to_dict(pairs):
    made = new_dict(dict_of(item(pairs)[0], item(pairs)[1]))
    update(made, pairs)
    return made

def dict_either(a, b):
    return either_in_place(to_dict(a), b)

def dict_either_in_place(a, b):
    check(a.flags == LIST_FORM)
    for entry in entries(b):
        store(a, entry[1], entry[2])
    return a

def dict_equal(a, b):
    if a.live != b.live:
        return False
    for entry in entries(a):
        if not contains(b, entry[1]) or not equal(index(b, entry[1]), entry[2]):
            return False
    return True

# Sets

def needs_entry(s, x):
    return not unordered(s) or not below(wrapping_sum(x, 64), 256)

def bit_in(s, x):
    return bits_of(s)[(x >> 6) + 1] >> (x & 63) & 1

def set_bit(s, x, wanted):
    check(s.flags == LIST_FORM)
    s.live += wanted - bit_in(s, x)
    held = bits_of(s)[(x >> 6) + 1]
    bits_of(s)[(x >> 6) + 1] = held | bit(x & 63) if wanted else held & (bit(x & 63) ^ -1)

def to_set(xs):
    subroutine()
    made = new_dict(set_of(item(xs)), least(xs.count, 1 << 10))
    for x in xs:
        if rare(needs_entry(made, x)):
            enter_or_change(made, x, ())
        else:
            set_bit(made, x, 1)
    return made

def distinct(xs):
    """Returns len(set(xs)). Small numbers need no set."""
    if kind(item(xs)) == INT:
        seen, all = 0, 0
        for x in xs:
            seen, all = seen | bit(x & 63), all | x
        if below(all, 64):
            return ones(seen)
    return to_set(xs).live

def set_add(s, x):
    if rare(needs_entry(s, x)):
        store(s, x, ())
    else:
        set_bit(s, x, 1)

def set_update(s, xs):
    check(s.flags == LIST_FORM)
    for x in xs:
        add(s, x)

def set_remove(s, x):
    if rare(needs_entry(s, x)):
        take_out(s, entry_of(s, x))
    else:
        check(bit_in(s, x))
        set_bit(s, x, 0)

def set_discard(s, x):
    if rare(needs_entry(s, x)):
        dict_pop(s, x, ())
    else:
        set_bit(s, x, 0)

def set_pop(s):
    return popitem(s)[0]

def set_union_of(s, xs):
    made = to_dict(s)
    update(made, xs)
    return made

def set_difference(s, xs):
    made = to_dict(s)
    for x in xs:
        discard(made, x)
    return made

def set_intersection(s, xs):
    made = new_dict(s)
    for x in xs:
        if contains(s, x):
            add(made, x)
    return made

def toggle(s, xs):
    check(s.flags == LIST_FORM)
    for x in xs:
        if contains(s, x):
            remove(s, x)
        else:
            add(s, x)
    return s

def set_symmetric_difference(s, xs):
    return toggle(to_dict(s), xs)

def set_issuperset(s, xs):
    for x in xs:
        if not contains(s, x):
            return False
    return True

def set_issubset(s, xs):
    return issuperset(to_set(xs), keys(s))

def set_at_most(a, b):
    for entry in entries(a):
        if not contains(b, entry[1]):
            return False
    return True

def set_less(a, b):
    return a.live < b.live and at_most(a, b)

def set_minus(a, b):
    subroutine()
    made = new_dict(a, a.live)
    for entry in entries(a):
        if seek(b, entry[1], entry[0]) < 0:
            enter(made, entry)
    return made

def set_both(a, b):
    return intersection(a, keys(b))

def set_just_one(a, b):
    return symmetric_difference(a, keys(b))

def set_minus_in_place(a, b):
    return toggle(a, keys(both(a, b)))

def set_both_in_place(a, b):
    return toggle(a, keys(minus(a, b)))

def set_just_one_in_place(a, b):
    return toggle(a, keys(b))
