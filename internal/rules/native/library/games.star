# A search goes depth first. It invokes moves, which hands each move to move, and ends as soon as that says True.
#
# A cell holds WIN, LOSE or DRAW. In a table of Grundy numbers, DRAW's place is that of 0, and the others follow it.

BUSY = -1
ZERO = 3

def value_of(t, state):
    if kind(state) == SPLIT:
        return sum_of(t, state)
    known = glance(t, state)
    if rare(not is_value(t, known)):
        return search(t, state)
    return known

def is_value(t, known):
    return below(known - 1, DRAW) if cell_bytes(t) == 1 else known > 0  # a byte has no sign

def sum_of(t, parts):
    total, ending = 0, 0
    for part in parts:
        value = glance(t, part)
        if rare(value < ZERO):
            value = value if value > 0 else search(t, part)
            ending = most(ending, value if value < ZERO else 0)
        total ^= value - ZERO
    if rare(ending != 0):
        return ending
    return natural(total, 31) + ZERO

def search(t, state):
    subroutine()
    cell = cell_of(t, state)
    known = cells(t, cell)[0]
    if is_value(t, known):
        return known
    if rare(known != 0):
        check(not numbers(t))
        return awaited(t, cells(t, cell))
    cells(t, cell)[0] = BUSY
    place, base, seen, scope = place_of(t, state, cell), t.stack.used, t.seen, begin_scope(t)
    t.seen = base if numbers(t) else 0
    if numbers(t):
        add_marks(t, MARK_STEP)
    count_key(t, state)
    ending = word(invoke(t, arriving(state)), 0)
    end_scope(t, scope)
    own = cells(t, cell_again(t, state, place))
    value = number_from(t, ending) if numbers(t) else outcome_from(t, ending, base, own)
    own[0], t.stack.used, t.seen = value, base, seen
    if numbers(t):
        find_marks(t)
    return value

def move(t, state):
    """Most moves of a long list lead to a known win for the other side, so that is the straight way."""
    if numbers(t):
        return move_to_parts(t, state) if kind(state) == SPLIT else note(t, glance(t, state), state)
    if may_be_misere():
        t.seen = 1
    known = glance(t, state)
    if rare(known != WIN):
        value = known if is_value(t, known) else search(t, state)
        if value == LOSE:
            return True
        if rare(value != WIN):
            push(t.stack, value)
    return False

def stalls(t, state):
    """Does what move does, if a glance serves and the search goes on. Otherwise it says True."""
    known = glance(t, state)
    if not numbers(t):
        if may_be_misere():
            t.seen = 1
        return known != WIN
    if not below(known - ZERO, t.markable):
        return True
    bytes(t.marks)[known - ZERO] = 1
    return False

def move_to_parts(t, parts):
    return note(t, sum_of(t, parts))

def offer(t, options):
    if kind(options) == ENDING:
        return options
    if kind(options) == ANY:
        return convert(options, WIN) if tag(options) == ENDING else offer(t, as_list(options))
    for option in options:
        if move(t, option if kind(option) == SPLIT else convert(option, state_of(t))):
            return WIN
    return PLAY

# Each state that is being searched for its number has marks on the stack, from the word t.seen on: a byte for each
# number, which is 1 once a move has that. The last mark stays 0.

MARK_STEP = 4  # words
ALL_MARKED = 0x0101010101010101

def note(t, known, state = omitted):
    """Marks the number of a move, and says whether the move ends the game with a win."""
    if rare(not below(known - ZERO, t.markable)):
        value = known
        if kind(state) != VOID:
            value = known if known > 0 else search(t, state)
        if value < ZERO:
            return value == LOSE
        if value - ZERO >= t.markable:
            add_marks(t, ((value - (t.markable >> 1)) >> 2) + MARK_STEP & -MARK_STEP)
        bytes(t.marks)[value - ZERO] = 1
        return False
    bytes(t.marks)[known - ZERO] = 1
    return False

def add_marks(t, words):
    first = t.stack.used
    t.stack.used = first + words
    if rare(first + words > t.stack.capacity):
        host("buffer", t.stack, first + words)
    fresh = int64s(t.stack.start + 4 * first)
    fresh[0], fresh[1] = 0, 0
    for i in range(2, words >> 1):
        fresh[i] = 0
    find_marks(t)

def find_marks(t):
    first = natural(t.seen, 31)
    t.marks, t.markable = t.stack.start + 4 * first, 4 * (t.stack.used - first) - 1

def number_from(t, ending):
    if ending != PLAY:
        check(ending != DRAW)
        return ending
    missing = 0
    if t.markable > 4 * MARK_STEP:  # to read a word waits for its bytes to be written
        while int64s(t.marks + missing)[0] == ALL_MARKED:
            missing = natural(missing, 33) + 8
    while bytes(t.marks)[missing]:
        missing = natural(missing, 33) + 1
    return ZERO + natural(missing, 33)

# A state on a cycle gets a negative number and an entry in t.open. One that has no win yet waits for the moves on the
# stack, by way of t.edges. The host settles them all backward once the question's own state has been searched.

def awaited(t, own):
    hope(SMALL_CELLS, cell_bytes(t) > 1)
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
    if rare(cell_bytes(t) > 1 and own[0] != BUSY):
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
