"""Say the rules in words here. This game: turn a coin from T to H and, if you wish, one to its left as well."""

# This file is Starlark, a small Python. It states the moves, and nothing about who wins.

# The problem's limit on the length. A board is a tuple of 0 (H) and 1 (T).
position = row(max = 300)

# The judge's words, and its letters for 0 and 1. Add single = True if the input is one case.
judge(win = "win", lose = "lose", letters = "HT")

# The blocks of coins that may be turned over when coin i shows T. Each holds i, and otherwise only earlier coins.
def flips(i):
    return [[i]] + [[j, i] for j in range(i)]

# For any other kind of move, define moves in place of flips. It returns the boards that one move reaches:
#
# def moves(board):
#     return [flip(board, [i, i + 1]) for i in range(len(board) - 1) if board[i] and board[i + 1]]
