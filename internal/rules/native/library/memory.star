# Values are laid one after another in an arena. A scope takes back all that it has laid, unless something older has
# come to point there.

FAR = 1 << 62

def reserve(end):
    if rare(end > machine.limit):
        host("arena", end)

def allocate(size):
    at = machine.top
    reserve(at + size)
    machine.top = at + size
    return at

def boxed(x):
    at = allocate(8 * size(x))
    array(x, at)[0] = x
    return at

def touch(address):
    """Notes that what lies at the address may now point to something newer."""
    machine.oldest = least(machine.oldest, address)

def watch():
    outer = machine.oldest
    machine.oldest = FAR
    return outer

def unwatch(outer):
    machine.oldest = least(machine.oldest, outer)

def release(mark):
    if machine.oldest >= mark:
        machine.top = mark

def push(buffer, x):
    used = buffer.used
    if rare(used == buffer.capacity):
        host("buffer", buffer, used + 1)
    int32s(buffer.start)[used] = x
    buffer.used = used + 1

def copy_bytes(to, source, count):
    """Copies whole words, for which all memory has room to spare."""
    int64s(to)[0] = int64s(source)[0]
    for i in range(1, (count + 7) >> 3):
        int64s(to)[i] = int64s(source)[i]
