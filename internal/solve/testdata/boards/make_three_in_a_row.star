"""Treblecross: turn a coin from H to T. Whoever makes three T in a row wins."""

position = row(max = 200)

def has_three(board):
    return any([board[i] + board[i + 1] + board[i + 2] == 3 for i in range(len(board) - 2)])

def valid(board):
    return len(board) >= 3 and not has_three(board)

def moves(board):
    if has_three(board):
        return LOSE
    return [flip(board, [i]) for i in range(len(board)) if board[i] == 0]
