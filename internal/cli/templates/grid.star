"""Say the rules in words here. This game: turn a coin from T to H, and with it one above it or to its left."""

# This file is Starlark, a small Python. It states the moves, and nothing about who wins.

# The problem's limit on each side. A board is a tuple of rows, each a tuple of 0 (H) and 1 (T).
position = grid(max = 100)

# The judge's words, and its letters for 0 and 1. Add single = True if the input is one case.
judge(win = "win", lose = "lose", letters = "HT")

# The blocks of cells that may be turned over when the coin in row r and column c shows T.
# Each holds that cell, and otherwise only cells before it in reading order.
def flips(r, c):
    return [[(y, c), (r, c)] for y in range(r)] + [[(r, x), (r, c)] for x in range(c)]

# For any other kind of move, define moves in place of flips. It returns the boards that one move reaches:
#
# def moves(board):
#     return [flip(board, [(r, c)]) for r, c in rectangle(len(board), len(board[0])) if board[r][c]]
