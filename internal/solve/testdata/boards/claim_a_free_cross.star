"""Turn a coin from H to T, provided that its row and its column hold no T yet."""

position = grid(max = 50)

def moves(board):
    rows = [r for r in range(len(board)) if sum(board[r]) == 0]
    cols = [c for c in range(len(board[0])) if sum([row[c] for row in board]) == 0]
    return [flip(board, [(r, c)]) for r in rows for c in cols]
