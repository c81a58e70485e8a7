# A stream emits the items of a list that is never built. Its first parameter says how far the loop goes. A tuple that
# it emits is written over for the next turn.

ENDLESS = 1 << 62

def shares(how, total):
    """Emits the stretches of turns that fall to this thread."""
    if how != MAY_STOP:
        check(total <= machine.reach)
    if how != SHARED:
        emit((0, total))
        return
    while True:
        first = host("claim", total)
        if first >= total:
            break
        emit((first, machine.last))

def turns(start, stop, step):
    check(step != 0)
    return most((stop - start + (step - 1 if step > 0 else step + 1)) // step, 0)

def saturated(a, b):
    product = wrapping_product(a, b)
    return product if high_product(a, b) == 0 and below(product, ENDLESS) else ENDLESS

def each_range(how, start, stop = omitted, step = 1):
    if kind(stop) == VOID:
        for i in each_range(how, 0, start):
            emit(i)
    elif how != SHARED and is_constant(step) and step == 1:
        check(how == MAY_STOP or stop - start <= machine.reach)
        for i in range(start, stop):
            emit(i)
    else:
        for first, last in shares(how, turns(start, stop, step)):
            for i in range(first, last):
                emit(on_the_way(wrapping_sum(start, wrapping_product(i, step)), start, stop, step))

def each_elems(how, s):
    for first, last in shares(how, len(s)):
        for i in range(first, last):
            emit(part(s, i, 1))

def each_elem_ords(how, s):
    for letter in each_elems(how, s):
        emit(letter[0])

def each(how, xs):
    if kind(xs) != LIST:
        for first, last in shares(how, xs.count):
            for i in range(most(first, xs.first), last):
                if xs[i][0] != GONE:
                    emit(xs[i][1])
        return
    items = items_of(xs)
    for first, last in shares(how, xs.count):
        for i in range(first, last):
            emit(items[i])

def each_field(how, xs):
    for first, last in shares(SHARED if how == SHARED else MAY_STOP, len(xs)):
        for i in fields(xs):
            if first <= i and i < last:
                emit(xs[i])

def each_product(how, given):
    lists, total = new_list(item(given), given.count, LIST_FORM), 1
    for i in range(given.count):
        lists[i], total = to_tuple(given[i]), saturated(total, given[i].count)
    if total == 0:
        return
    chosen, places = new_list(item(item(lists)), lists.count, TUPLE_FORM), items_of(new_list(0, lists.count, LIST_FORM))
    items, end = items_of(chosen), lists.count - 1
    fastest = lists[end] if end >= 0 else chosen
    choices, count = items_of(fastest), fastest.count
    for first, last in shares(how, total):
        choose(lists, chosen, places, first)
        at = first % most(count, 1)
        for _ in range(first, last):
            emit(chosen)
            at = natural(at, 40) + 1
            if at >= count:
                if end < 0:
                    break
                at = 0
                carry(items_of(lists), items, places, end - 1)
            items[end] = choices[at]

def carry(lists, items, places, at):
    while at >= 0:
        next, xs = natural(places[at], 40) + 1, lists[at]
        if next < xs.count:
            places[at], items[at] = next, xs[next]
            break
        places[at], items[at] = 0, xs[0]
        at = natural(at, 40) - 1

def choose(lists, chosen, places, turn):
    for i in range(lists.count):
        at = lists.count - 1 - i
        places[at] = turn % lists[at].count
        chosen[at] = lists[at][places[at]]
        turn //= lists[at].count

def orders(n, r):
    total = like(0, r <= n)
    for i in range(least(r, n)):
        total = saturated(total, n - i)
    return total

def each_permutations(how, given, size = omitted):
    xs = to_tuple(given)
    n, r = xs.count, xs.count if kind(size) == VOID else size
    check(r >= 0)
    if r > n:
        return
    chosen, places = new_list(item(xs), r, TUPLE_FORM, n - r), items_of(new_list(0, n, LIST_FORM))
    items = items_of(chosen)
    for first, last in shares(how, orders(n, r)):
        arrange(xs, items, places, r, first)
        for _ in range(first, last):
            emit(chosen)
            if kind(size) != VOID:
                turn_round(items, places, r, n - 1)
            if n >= 2 and places[n - 2] < places[n - 1]:
                exchange(items, places, n - 2, n - 1)
            else:
                next_order(items, places, n)

def next_order(items, places, n):
    """Goes on from an order in which the last two places fall."""
    at, other = n - 3, n - 1
    while at >= 0 and places[at] > places[at + 1]:
        at = natural(at, 40) - 1
    if at >= 0:
        while places[other] < places[at]:
            other = natural(other, 40) - 1
        exchange(items, places, at, other)
        turn_round(items, places, at + 1, n - 1)

def exchange(items, places, i, j):
    items[i], items[j] = items[j], items[i]
    places[i], places[j] = places[j], places[i]

def turn_round(items, places, low, high):
    while low < high:
        exchange(items, places, low, high)
        low, high = low + 1, high - 1

def arrange(xs, items, places, r, turn):
    """Puts the items as they stand in that turn."""
    subroutine()
    for i in range(xs.count):
        items[i], places[i] = xs[i], i
    for i in range(r if turn > 0 else 0):
        each = orders(xs.count - i - 1, r - i - 1)
        for j in range(1, turn // each + 1):
            exchange(items, places, i, i + j)
        turn %= each

def each_subsets(how, given, fewest, limit):
    xs = to_tuple(given)
    n = xs.count
    smallest, largest = most(fewest, 0), n if kind(limit) == VOID else least(limit, n)
    total, done = 0, 0
    for size in range(smallest, largest + 1):
        total = least(total + least(choices(n, size), ENDLESS - 1), ENDLESS)
    chosen, places = new_list(item(xs), 0, TUPLE_FORM, n), items_of(new_list(0, n, LIST_FORM))
    first_subset(xs, chosen, places, smallest)
    for first, last in shares(how, total):
        for turn in range(done, last):
            if turn >= first:
                emit(chosen)
            next_subset(xs, chosen, places)
        done = last

def choices(n, k):
    count = 1
    for i in range(least(k, n - k)):
        count = saturated(count, n - i)
        if count == ENDLESS:
            break
        count //= i + 1
    return count

def first_subset(xs, chosen, places, size):
    chosen.count = least(size, xs.count)
    for i in range(chosen.count):
        chosen[i], places[i] = xs[i], i

def next_subset(xs, chosen, places):
    size = chosen.count
    at = size - 1
    while at >= 0 and places[at] == xs.count - size + at:
        at -= 1
    if rare(at < 0):
        first_subset(xs, chosen, places, size + 1)
        return
    shift = places[at] + 1 - at
    for i in range(at, size):
        chosen[i], places[i] = xs[i + shift], i + shift
