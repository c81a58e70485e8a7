# A table has a cell for each key, which is 0 until the key's value is known. Keys of a few integers lie in a box, where
# they fill enough of one. All others are packed into a pool, each after its cell, and found by open addressing.

def corner(t, key):
    return [wrapping_difference(words(key)[i], t.low[i]) for i in fields(words(key))]

def is_inside(t, xs):
    return every([below(xs[i], t.side[i]) for i in fields(xs)])

def offset(t, xs, sides):
    if sides == 0:
        return 0
    return wrapping_sum(wrapping_product(offset(t, xs, sides - 1), t.side[sides - 1]), xs[sides - 1])

def glance(t, key):
    """Returns what the box has for a key, or 0."""
    if not fits_box(key):
        return 0
    xs = corner(t, key)
    if rare(not is_inside(t, xs)):
        return 0
    return cells(t, t.box)[offset(t, xs, len(xs))]

def cell_of(t, key):
    """Returns the address of a key's cell, which holds until the next one is asked for."""
    if not fits_box(key):
        return pooled(t, packed(key, machine.top))
    xs = corner(t, key)
    if rare(not is_inside(t, xs)):
        return cell_outside(t, key)
    return cell_inside(t, xs)

def cell_inside(t, xs):
    return t.box + cell_bytes(t) * natural(offset(t, xs, len(xs)), 48)

def cell_outside(t, key):
    subroutine()
    t.patience = wrapping_difference(t.patience, 1)
    if rare(t.patience < 0):
        host("box", t)
        if is_inside(t, corner(t, key)):
            return cell_inside(t, corner(t, key))
    reserve(machine.top + 8 * size(key))
    array(key, machine.top)[0] = key
    return pooled(t, machine.top + 8 * size(key))

def count_key(t, key):
    t.keys += 1
    if fits_box(key):
        for i in fields(words(key)):
            if rare(word(key, i) < t.least[i]):
                t.least[i] = word(key, i)
            if rare(word(key, i) > t.most[i]):
                t.most[i] = word(key, i)

def begin_scope(t):
    return (machine.top, watch()) if litters(t) else ()

def end_scope(t, scope):
    if litters(t):
        release(scope[0])
        unwatch(scope[1])

def place_of(t, key, cell):
    """Returns what cell_again needs to find a cell after others have been asked for."""
    return (cell, t.shifts) if fits_box(key) else cell - t.pool.start

def cell_again(t, key, place):
    if not fits_box(key):
        return t.pool.start + place
    if rare(place[1] != t.shifts):
        return cell_of(t, key)
    return place[0]

def pooled(t, end):
    """Returns the cell of the key that lies from the top of the arena to end."""
    key, count, hash = int64s(machine.top), (end - machine.top + 7) >> 3, 0
    int64s(end)[0] = 0
    for i in range(count):
        hash = mix(hash, key[i])
    hash = finish(hash)
    slots, at = int64s(t.slots), hash & t.mask
    while slots[at] != 0:
        if slots[at] >> 32 == hash:
            cell = t.pool.start + 4 * (slots[at] & 0xffffffff)
            if same_words(int64s(cell + key_offset(t)), key, count):
                return cell
        at = (at + 1) & t.mask
    place = t.pool.used
    t.pool.used = place + (key_offset(t) >> 2) + 2 * count
    if rare(t.pool.used > t.pool.capacity):
        host("buffer", t.pool, t.pool.used)
    copy_items(int64s(t.pool.start + 4 * place + key_offset(t)), key, count)
    cells(t, t.pool.start + 4 * place)[0] = 0
    slots[at] = hash << 32 | place
    t.spare -= 1
    if rare(t.spare == 0):
        host("slots", t)
    return t.pool.start + 4 * place

def same_words(a, b, count):
    for i in range(count):
        if a[i] != b[i]:
            return False
    return True

# Each packed value says where it ends. Small integers take one byte.

def int_packed(x, at):
    reserve(at + 16)
    return put(x, at)

def put(x, at):
    small = wrapping_sum(x, 16)
    if rare(not below(small, 254)):
        bytes(at)[0] = 254 if below(x, 1 << 24) else 255
        int64s(at + 1)[0] = x
        return at + (4 if below(x, 1 << 24) else 9)
    bytes(at)[0] = small
    return wrapping_sum(at, 1)

def tuple_packed(x, at):
    for field in x:
        at = packed(field, at)
    return at

def str_packed(s, at):
    reserve(at + len(s) + 16)
    start = put(len(s), at)
    copy_bytes(start, start_of(s), len(s))
    return start + len(s)

def list_packed(xs, at):
    if points(item(xs)):
        return nested(xs, at)
    reserve(at + 9 * size(item(xs)) * xs.count + 16)
    at = put(xs.count, at)
    for x in xs:
        for number in words(x):
            at = put(number, at)
    return at

def nested(xs, at):
    subroutine()
    at = packed(xs.count, at)
    if xs.count == 0:
        return at
    for x in xs:
        at = packed(x, at)
    return at

def any_packed(x, at):
    start = packed(tag(x), at)
    if tag(x) == STR:
        return packed(as_text(x), start)
    return packed(as_list(x), start) if tag(x) == LIST else packed(word(x, 1), start)

# Lists arrive as tuples.

def arriving(x):
    check(kind(x) != ENDING)
    return x

def tuple_arriving(x):
    return [arriving(field) for field in x]

def list_arriving(xs):
    if holds_lists(item(xs)):
        return all_arriving(xs)
    return xs if form_of(xs) == TUPLE_FORM else sharing(xs, 0, xs.count)

def all_arriving(xs):
    subroutine()
    made = new_list(item(xs), xs.count, TUPLE_FORM)
    if xs.count == 0:
        return made
    for i in range(xs.count):
        made[i] = arriving(xs[i])
    return made

def any_arriving(x):
    check(tag(x) != ENDING)
    return loosened(arriving(as_list(x))) if tag(x) == LIST else x

# A table serves while the top-level values that its function reads stay the same. Sealing freezes them, and writes
# them down for the host to compare.

def seal(t, of_setup, of_case):
    if not t.founded:
        host("found", t, sealed(of_setup, machine.top))
    host("seal", t, sealed(of_case, machine.top))
    t.founded, t.sealed = 1, 1

def sealed(x, at):
    if kind(x) == FUNCTION:
        freeze(x, at)
        return packed(words(x), at)
    return packed(x, at)

def tuple_sealed(x, at):
    for field in x:
        at = sealed(field, at)
    return at

def str_sealed(s, at):
    return packed(s if len(s) > 0 else "", at)  # one that is not yet bound may lie nowhere

def list_sealed(xs, at):
    subroutine()
    if word(xs, 0) == 0:  # it is not yet bound
        return packed(-1, at)
    at = packed((xs.count, form_of(xs)), at)
    xs.flags |= FROZEN
    for x in xs:
        at = sealed(x, at)
    return at

def dict_sealed(d, at):
    if unordered(d) and word(d, 0) != 0:
        return packed([bits_of(d)[i] for i in BIT_WORDS], list_sealed(d, at))
    return list_sealed(d, at)

def any_sealed(x, at):
    return sealed(as_list(x), packed(LIST, at)) if tag(x) == LIST else packed(x, at)

# Cached functions. A cell holds twice a lone integer plus 1, or else the address of a lasting copy.

def recall(t, key):
    known = glance(t, key)
    if rare(known == 0):
        known = work_out(t, key)
    example = result_of(t)
    return like(example, known >> 1) if fits_cell(example) else array(example, known)[0]

def hand_over(t, function):
    """All values of one call of cache take turns with its table."""
    check(t.calls == 0)
    t.function, t.sealed = function, 0

def lend(t, function):
    if rare(t.function != function):
        check(repeats(t))
        hand_over(t, function)

def fits_cell(x):
    return size(x) == 1 and not points(x)

def work_out(t, key):
    subroutine()
    cell = cell_of(t, key)
    if cells(t, cell)[0] != 0:
        return cells(t, cell)[0]
    place, scope = place_of(t, key, cell), begin_scope(t)
    count_key(t, key)
    t.calls += 1
    known = as_cell(t, invoke(t, arriving(key)))
    t.calls -= 1
    end_scope(t, scope)
    hope(SMALL_CELLS, cell_bytes(t) != 4 or below(wrapping_sum(known, 1 << 31), 1 << 32))
    cells(t, cell_again(t, key, place))[0] = known
    return known

def as_cell(t, x):
    if fits_cell(x):
        return 2 * word(x, 0) + 1
    at = lasting(t, 8 * size(x))
    array(x, at)[0] = kept(x, t)
    return at

def lasting(t, size):
    if rare(t.kept + size > t.kept_end):
        host("kept", t, size)
    t.kept += size
    return t.kept - size

def kept(x, t):
    check(kind(x) != FUNCTION)
    return x

def tuple_kept(x, t):
    return [kept(field, t) for field in x]

def str_kept(s, t):
    made = like(s, lasting(t, (len(s) + 8) & -8), len(s))
    copy_bytes(start_of(made), start_of(s), len(s))
    return made

def list_kept(xs, t, header = LIST_BYTES):
    subroutine()
    made = like(xs, lasting(t, header + 8 * size(item(xs)) * xs.count))
    copy_items(int64s(made), int64s(xs), header >> 3)
    made.data, made.flags = word(made, 0) + header, form_of(xs) | FROZEN
    if xs.count == 0:
        return made
    for i in range(xs.count):
        made[i] = kept(xs[i], t)
    return made

def dict_kept(d, t):
    made = list_kept(d, t, DICT_BYTES)
    made.slots = lasting(t, 8 * d.room)
    copy_items(int64s(made.slots), int64s(d.slots), d.room)
    return made

def any_kept(x, t):
    if tag(x) == STR:
        return like(x, STR, as_cell(t, as_text(x)))
    return loosened(kept(as_list(x), t)) if tag(x) == LIST else x
