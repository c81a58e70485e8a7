"""A ticket has two halves of equal length, at most 100000 digits each. The digits still there add up to left and right;
lblank and rblank digits, an even count in all, are erased. A move writes a digit in any blank. The second player wins if
the halves end with equal sums, and otherwise the opener does."""

position = numbers("left", "right", "lblank", "rblank", max = (9e5, 9e5, 1e5, 1e5))

def valid(left, right, lblank, rblank):
    return (lblank + rblank) % 2 == 0 and left + 9 * lblank <= 900000 and right + 9 * rblank <= 900000

def start(left, right, lblank, rblank):
    return (left - right, lblank, rblank)

def moves(diff, lblank, rblank):
    if lblank + rblank == 0:
        # An even count of moves was made, so it is the opener's turn.
        return LOSE if diff == 0 else WIN
    result = []
    for d in range(10):
        if lblank > 0:
            result.append((diff + d, lblank - 1, rblank))
        if rblank > 0:
            result.append((diff - d, lblank, rblank - 1))
    return result
