"""Say the rules in words here. This game: a move takes 1, 3 or 4 stones from one pile."""

# This file is Starlark, a small Python. It states the moves, and nothing about who wins.

# One name for each integer of a case, and the problem's limits: numbers("a", "b", min = 1, max = (1e9, 100)).
position = numbers("n", min = 0, max = 1e18)

# The judge's words. Add single = True if the input is one case, with no count before it.
judge(win = "win", lose = "lose")

# A player with no move loses. Make this True if that player wins.
misere = False

# The positions that one move reaches, or [] for none. With several numbers, each is a tuple: (a - 1, b).
# Where a move leaves independent games, it is split(x, y).
def moves(n):
    return [n - take for take in (1, 3, 4) if take <= n]
