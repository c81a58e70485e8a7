"""Take away two neighbouring coins that differ, and close the gap."""

position = row(max = 100)

def moves(board):
    return [board[:i] + board[i + 2:] for i in range(len(board) - 1) if board[i] != board[i + 1]]
