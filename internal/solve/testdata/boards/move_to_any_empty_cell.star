"""Welter's game: each T is a man. Move one to any empty cell on its left."""

position = row(max = 100)

def moves(board):
    return [flip(board, [i, j]) for i in range(len(board)) if board[i] for j in range(i) if not board[j]]
