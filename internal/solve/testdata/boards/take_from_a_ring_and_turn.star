"""The coins lie in a ring. Take away one that shows T, and turn over its two neighbours. Of two coins the other is
turned twice, and so stays as it is."""

position = row(max = 100)

def moves(board):
    n = len(board)
    return [without(flip(board, [(i - 1) % n, (i + 1) % n]), i) for i in range(n) if board[i]]
