# A loop that hands new values from turn to turn cannot release its scopes. Now and then it copies what its variables
# still hold past the end of all that it has laid, and then slides the copies down to where it began.

MOVED = -1

def is_crowded(start, live):
    return machine.top - start > 6 * live + (128 << 10) and machine.oldest >= start

def compacted(values, start):
    subroutine()
    end = machine.top
    survivors = moved(values, start, end)
    copy_items(int64s(start), int64s(end), (machine.top - end) >> 3)
    machine.top -= end - start
    return survivors

def moved(x, start, end):
    return x

def tuple_moved(x, start, end):
    return [moved(field, start, end) for field in x]

def is_between(x, start, end):
    return below(word(x, 0) - start, end - start)

def str_moved(s, start, end):
    if not is_between(s, start, end):
        return s if len(s) > 0 else ""
    made = plus(s, "")
    return like(s, start_of(made) - (end - start), len(s))

def list_moved(xs, start, end):
    subroutine()
    if not is_between(xs, start, end):
        return xs
    if xs.flags == MOVED:  # it stays one list for all who hold it
        return like(xs, xs.data)
    listed = kind(xs) == LIST or kind(xs) == SPLIT
    head, room, items = LIST_BYTES if listed else DICT_BYTES, xs.count if listed else xs.room, items_of(xs)
    made = like(xs, allocate(head + 8 * size(item(xs)) * room))
    copy_items(int64s(made), int64s(xs), head >> 3)
    xs.flags, xs.data = MOVED, word(made, 0) - (end - start)
    made.data, made.room = xs.data + head, room
    if not listed:
        slots = allocate(8 * room)
        copy_items(int64s(slots), int64s(xs.slots), room)
        made.slots = slots - (end - start)
    copies = array(item(xs), word(made, 0) + head)
    for i in range(xs.count):
        copies[i] = moved(items[i], start, end)
    return like(xs, xs.data)

def dict_moved(d, start, end):
    return list_moved(d, start, end)

def any_moved(x, start, end):
    if tag(x) == STR and is_between(word(x, 1), start, end):
        return like(x, STR, boxed(moved(as_text(x), start, end)) - (end - start))
    return loosened(moved(as_list(x), start, end)) if tag(x) == LIST else x
