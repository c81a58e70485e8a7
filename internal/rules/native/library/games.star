# A search goes depth first. It invokes moves, which hands each move to move, and ends as soon as that says True.
#
# A cell holds WIN, LOSE or DRAW. In a table of Grundy numbers, DRAW's place is that of 0, and the others follow it.

BUSY = -1
ZERO = 3

def value_of(t, state):
    if kind(state) == SPLIT:
        return sum_of(t, state)
    known = glance(t, state)
    if rare(known <= 0):
        return search(t, state)
    return known

def sum_of(t, parts):
    total, ending = 0, 0
    for part in parts:
        value = value_of(t, part)
        if rare(value < ZERO):
            ending = most(ending, value)
        total ^= wrapping_difference(value, ZERO)
    return ending if ending != 0 else total + ZERO

def search(t, state):
    subroutine()
    cell = cell_of(t, state)
    known = cells(t, cell)[0]
    if known > 0:
        return known
    if rare(known < 0):
        check(not numbers(t))
        return awaited(t, cells(t, cell))
    cells(t, cell)[0] = BUSY
    place, base, seen, mark, outer = cell - t.pool.start, t.stack.used, t.seen, machine.top, watch()
    t.seen = 0
    count_key(t, state)
    ending = word(invoke(t, arriving(state)), 0)
    release(mark)
    unwatch(outer)
    own = cells(t, cell_again(t, state, place))
    value = number_from(t, ending, base) if numbers(t) else outcome_from(t, ending, base, own)
    own[0], t.stack.used, t.seen = value, base, seen
    return value

def move(t, state):
    value = value_of(t, state)
    if numbers(t):
        if below(value - ZERO, 62):
            t.seen |= 1 << (value - ZERO & 63)
        elif value > ZERO:
            push(t.stack, value - ZERO)
    else:
        t.seen = 1
        if value == WIN:
            return False
        if rare(value != LOSE):
            push(t.stack, value)
    return value == LOSE

def offer(t, options):
    if kind(options) == ENDING:
        return options
    if kind(options) == ANY:
        return convert(options, WIN) if tag(options) == ENDING else offer(t, as_list(options))
    for option in options:
        if move(t, option if kind(option) == SPLIT else convert(option, state_of(t))):
            return WIN
    return PLAY

def number_from(t, ending, base):
    """The values of the moves are bits of t.seen, or on the stack if they are large."""
    if ending != PLAY:
        check(ending != DRAW)
        return ending
    missing = zeros(t.seen ^ -1)
    if rare(missing == 62):
        return ZERO + least_missing(int32s(t.stack.start + 4 * base), t.stack.used - base, 62)
    return ZERO + missing

# A state on a cycle gets a negative number and an entry in t.open. One that has no win yet waits for the moves on the
# stack, by way of t.edges. The host settles them all backward once the question's own state has been searched.

def awaited(t, own):
    if own[0] == BUSY:
        own[0] = FIRST_OPEN - t.open.used
        push(t.open, PLAY)
    settled = int32s(t.open.start)[FIRST_OPEN - own[0]]
    if settled != PLAY:
        own[0] = settled
    return own[0]

def outcome_from(t, ending, base, own):
    if rare(ending == PLAY and t.stack.used > base):
        for i in range(base, t.stack.used):
            push(t.edges, int32s(t.stack.start)[i])
            push(t.edges, awaited(t, own))
        return own[0]
    result = ending if ending != PLAY else word(WIN if t.misere and not t.seen else LOSE, 0)
    if rare(own[0] != BUSY):
        int32s(t.open.start)[FIRST_OPEN - own[0]] = result
    return result

def outcome(t, state, misere = False):
    t.misere = misere
    value = value_of(t, state)
    if numbers(t):
        return LOSE if value == ZERO or value == LOSE else WIN
    if rare(t.edges.used > 0):
        host("settle", t)
        return like(WIN, search(t, state))
    return like(WIN, value)

def wins(t, state, misere = False):
    return outcome(t, state, misere) == WIN

def grundy(t, state):
    value = value_of(t, state)
    check(value >= ZERO)
    return value - ZERO
