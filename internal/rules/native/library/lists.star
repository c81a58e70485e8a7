# Lists, tuples of any length, and views such as a range. An operation that would tell them apart gives up on a mix.

def new_list(example, count, form, spare = 0):
    at = allocate(LIST_BYTES + 8 * size(example) * (count + spare))
    made = list_at(example, at)
    made.data, made.count, made.room, made.flags = at + LIST_BYTES, count, count + spare, form
    return made

def empty_list(example):
    return new_list(example, 0, LIST_FORM, 8)

def tuple_of(items, example):
    made = new_list(example, len(items), TUPLE_FORM)
    for i in fields(items):
        made[i] = items[i]
    return made

def sharing(xs, first, count):
    """Returns a tuple of some of the items, which must not change while it lives."""
    made = like(xs, allocate(LIST_BYTES))
    made.data, made.count, made.room, made.flags = xs.data + 8 * size(item(xs)) * first, count, count, TUPLE_FORM
    return made

def form_of(xs):
    return xs.flags & FORM

def items_of(xs, first = 0):
    return array(item(xs), xs.data + 8 * size(item(xs)) * first)

def copy_items(to, source, count):
    for i in range(count):
        to[i] = source[i]

def copied(xs, form):
    made = new_list(item(xs), xs.count, form)
    copy_items(items_of(made), items_of(xs), xs.count)
    return made

def slid(xs, mark):
    """Moves the newest list down to a mark, over what it was made from."""
    count, form, items = xs.count, xs.flags, items_of(xs)
    machine.top = mark
    made = new_list(item(xs), count, form)
    copy_items(items_of(made), items, count)
    return made

def to_list(xs):
    return copied(xs, LIST_FORM)

def to_tuple(xs):
    return xs if form_of(xs) == TUPLE_FORM else copied(xs, TUPLE_FORM)

def list_len(xs):
    return xs.count

def list_truth(xs):
    return xs.count > 0 or kind(xs) == SPLIT

def place(i, count):
    """Returns an index that may count from the end, as one that does not."""
    return i if below(i, count) else from_the_end(i, count)

def from_the_end(i, count):
    check(i < 0 and count + i >= 0)
    return count + i

def list_index(xs, i):
    if rare(not below(i, xs.count)):
        return xs[from_the_end(i, xs.count)]
    return xs[i]

def row_or_none(xs, i):
    at = i + xs.count if i < 0 else i
    return xs[at] if below(at, xs.count) else item(xs)

def list_unpacked(xs, count):
    check(xs.count == count)

def unpacked(x, count):
    check(kind(x) != STR and kind(x) != DICT and len(x) == count)

def any_unpacked(x, count):
    unpacked(as_list(x), count)

def clamped(i, count, low, high, otherwise):
    if kind(i) == VOID:
        return otherwise
    if rare(not below(i, high + 1)):
        check(below(i + (1 << 31), 1 << 32))
        return least(i, high) if i >= 0 else most(i + count, low)
    return i

def span(count, first, last, step):
    """Returns where a slice begins, its length and its step."""
    if kind(step) == VOID:
        start = clamped(first, count, 0, count, 0)
        return start, most(clamped(last, count, 0, count, count) - start, 0), 1
    check(step != 0 and abs(step) < 1 << 31)
    low = 0 if step > 0 else -1
    high = count + low
    start = clamped(first, count, low, high, low if step > 0 else high)
    return start, turns(start, clamped(last, count, low, high, high if step > 0 else low), step), step

def list_slice(xs, first, last, step):
    start, count, stride = span(xs.count, first, last, step)
    if stride == 1 and form_of(xs) == TUPLE_FORM:
        return sharing(xs, start, count)
    made, source = new_list(item(xs), count, form_of(xs)), items_of(xs, start)
    to = items_of(made)
    for i in range(count):
        to[i] = source[wrapping_product(i, stride)]
    return made

def check_alike(xs, ys):
    check((xs.flags ^ ys.flags) & FORM == 0 and xs.flags & VIEW_FORM == 0)

def list_plus(xs, ys):
    subroutine()
    check_alike(xs, ys)
    made = new_list(item(xs), xs.count + ys.count, form_of(xs))
    copy_items(items_of(made), items_of(xs), xs.count)
    copy_items(items_of(made, xs.count), items_of(ys), ys.count)
    return made

def list_times(xs, n):
    subroutine()
    check(form_of(xs) != VIEW_FORM and abs(n) < 1 << 31 and xs.count * n < 1 << 30)
    made = new_list(item(xs), xs.count * most(n, 0), form_of(xs))
    if xs.count == 1:
        to, x = items_of(made), xs[0]
        for i in range(n):
            to[i] = x
    elif made.count > 0:
        copy_items(items_of(made), items_of(xs), xs.count)
        copy_items(items_of(made, xs.count), items_of(made), made.count - xs.count)
    return made

def repeated(xs, n):
    check(n >= 0)
    return times(xs, n)

def list_equal(xs, ys):
    subroutine()
    check_alike(xs, ys)
    if xs.count != ys.count:
        return False
    for i in range(xs.count):
        if not equal(xs[i], ys[i]):
            return False
    return True

def list_compare(xs, ys):
    subroutine()
    check_alike(xs, ys)
    if xs.count + ys.count == 0:
        return 0
    for i in range(least(xs.count, ys.count)):
        if not equal(xs[i], ys[i]):
            return compare(xs[i], ys[i])
    return compare(xs.count, ys.count)

def list_hashed(xs, hash):
    subroutine()
    check(form_of(xs) == TUPLE_FORM)
    if xs.count == 0:
        return mix(hash, 1)
    for x in xs:
        hash = hashed(x, hash)
    return mix(hash, xs.count)

def position(xs, x):
    items = items_of(xs)
    for i in range(xs.count):
        if equal(items[i], x):
            return i
    return -1

def list_contains(xs, x):
    for other in xs:
        if equal(other, x):
            return True
    return False

def list_index_of(xs, x):
    at = position(xs, x)
    check(at >= 0 and form_of(xs) == LIST_FORM)
    return at

def list_count(xs, x):
    found = 0
    for other in xs:
        found += equal(other, x)
    return found

def max_of(xs):
    best = index(xs, 0)
    for x in xs:
        best = max(best, x)
    return best

def min_of(xs):
    best = index(xs, 0)
    for x in xs:
        best = min(best, x)
    return best

def max_by(xs, keys):
    return xs[position(keys, max_of(keys))]

def min_by(xs, keys):
    return xs[position(keys, min_of(keys))]

def reversed(xs):
    made = new_list(item(xs), xs.count, LIST_FORM)
    for i in range(xs.count):
        made[i] = xs[xs.count - 1 - i]
    return made

def list_replace(xs, i, x):
    made = copied(xs, TUPLE_FORM)
    made[place(i, xs.count)] = x
    return made

def list_without(xs, i):
    at = place(i, xs.count)
    made = new_list(item(xs), xs.count - 1, TUPLE_FORM)
    to, source = items_of(made), items_of(xs)
    for j in range(xs.count - 1):
        to[j] = source[j + (j >= at)]
    return made

def list_split(xs):
    if kind(item(xs)) != SPLIT:
        return xs if form_of(xs) == TUPLE_FORM else copied(xs, TUPLE_FORM)
    made = empty_list(item(item(xs)))
    for parts in xs:
        extend(made, parts)
    return made

# Changes in place

def will_change(xs):
    check(xs.flags == LIST_FORM)
    if points(item(xs)):
        touch(xs)

def lock(xs, loops):
    """Counts the loops that are going through a list. What another thread has made, none can change."""
    if below(word(xs, 0) - machine.bottom, machine.limit - machine.bottom):
        xs.flags += loops * LOCKED

def enlarge(xs, count):
    subroutine()
    touch(xs)
    width, room = 8 * size(item(xs)), most(count, 2 * xs.room)
    if xs.data + width * xs.room == machine.top:
        allocate(width * (room - xs.room))
    else:
        data = allocate(width * room)
        copy_items(array(item(xs), data), items_of(xs), xs.count)
        xs.data = data
    xs.room = room

def list_store(xs, i, x):
    will_change(xs)
    if rare(not below(i, xs.count)):
        xs[from_the_end(i, xs.count)] = x
    else:
        xs[i] = x

def list_append(xs, x):
    check(xs.flags == LIST_FORM)
    collect(xs, x)

def collect(xs, x):
    if points(item(xs)):
        touch(xs)
    count = xs.count
    if rare(count == xs.room):
        enlarge(xs, count + 1)
    xs[count], xs.count = x, count + 1

def list_extend(xs, ys):
    subroutine()
    will_change(xs)
    count = xs.count + ys.count
    if count > xs.room:
        enlarge(xs, count)
    copy_items(items_of(xs, xs.count), items_of(ys), ys.count)
    xs.count = count

def list_plus_in_place(xs, ys):
    if form_of(xs) != LIST_FORM:
        return plus(xs, ys)
    extend(xs, ys)
    return xs

def list_insert(xs, i, x):
    at = clamped(i, xs.count, 0, xs.count, 0)
    append(xs, x)
    for j in range(1, xs.count - at):
        xs[xs.count - j] = xs[xs.count - j - 1]
    xs[at] = x

def list_pop(xs, i = -1):
    check(xs.flags == LIST_FORM)
    at = place(i, xs.count)
    taken = xs[at]
    xs.count -= 1
    if at == 0 and xs.count > 0:  # a queue
        xs.data, xs.room = xs.data + 8 * size(taken), xs.room - 1
    else:
        copy_items(items_of(xs, at), items_of(xs, at + 1), xs.count - at)
    return taken

def list_remove(xs, x):
    pop(xs, index_of(xs, x))

def list_clear(xs):
    check(xs.flags == LIST_FORM)
    xs.count = 0

# Sorting

def sort_into(to, source, count):
    """Sorts stably. Of more than a few items, it leaves those of the source in disorder."""
    subroutine()
    if count <= 24:
        for i in range(count):
            x, at = source[i], i
            while at > 0 and less(x, to[at - 1]):
                to[at] = to[at - 1]
                at -= 1
            to[at] = x
        return
    half = count >> 1
    sort_into(to, source, half)
    sort_into(after(to, half), after(source, half), count - half)
    copy_items(source, to, half)
    left, right = 0, half
    while left < half:
        if right < count and less(to[right], source[left]):
            to[left + right - half] = to[right]
            right += 1
        else:
            to[left + right - half] = source[left]
            left += 1

def after(items, count):
    return like(items, word(items, 0) + 8 * size(item(items)) * count)

def sorted(xs, downward = False):
    if downward:  # equal items keep their order
        return reversed(sorted(reversed(xs)))
    made = new_list(item(xs), xs.count, LIST_FORM)
    mark = machine.top
    sort_into(items_of(made), items_of(xs if xs.count <= 24 else copied(xs, LIST_FORM)), xs.count)
    machine.top = mark
    return made

def sorted_by(xs, keys, downward = False):
    ranks = new_list((item(keys), 0), xs.count, LIST_FORM)
    for i in range(xs.count):
        ranks[i] = (keys[i], -i if downward else i)
    made, order = new_list(item(xs), xs.count, LIST_FORM), sorted(ranks, downward)
    for i in range(xs.count):
        made[i] = xs[abs(order[i][1])]
    return made

# Boards

def transposed(rows):
    width = rows[0].count if rows.count > 0 else 0
    for row in rows:
        width = least(width, row.count)
    made = new_list(item(rows), width, LIST_FORM)
    for c in range(width):
        column = new_list(item(item(rows)), rows.count, TUPLE_FORM)
        for r in range(rows.count):
            column[r] = rows[r][c]
        made[c] = column
    return made

def flip(board, cells):
    made = copied(board, TUPLE_FORM)
    if kind(item(board)) == INT:
        for at in cells:
            turn_over(made, at)
        return made
    for i in range(made.count):
        made[i] = copied(made[i], TUPLE_FORM)
    for r, c in cells:
        check(below(r, made.count))
        turn_over(made[r], c)
    return made

def turn_over(row, at):
    check(below(at, row.count) and below(row[at], 2))
    row[at] ^= 1
