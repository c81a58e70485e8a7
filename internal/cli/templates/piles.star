"""Say the rules in words here. This game: a move takes from 1 to k stones from one pile."""

# This file is Starlark, a small Python. It states the moves, and nothing about who wins.

# The problem's limits: up to count piles, each from min to max. Add ordered = True if their order matters.
position = piles(min = 0, max = 1e9, count = 1e5)

# The judge's words. Add single = True if the input is one case, with no count before it.
judge(win = "win", lose = "lose")

# A player with no move loses. Make this True if that player wins.
misere = False

# A constant that the command line can change: --set k=5.
k = param("k", 3)

# The positions that one move reaches from the tuple p, or [] for none.
# replace(p, i, x) is p with x at index i, and without(p, i) leaves that pile out.
def moves(p):
    return [replace(p, i, p[i] - take) for i in range(len(p)) for take in range(1, min(k, p[i]) + 1)]
