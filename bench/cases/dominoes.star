"""Turn two T that lie side by side, across or down, over to H: the game of Cram."""

position = grid()

def moves(board):
    rows, cols = len(board), len(board[0])
    return [flip(board, [(r, c), (y, x)])
            for r, c in rectangle(rows, cols) if board[r][c]
            for y, x in ((r + 1, c), (r, c + 1)) if y < rows and x < cols and board[y][x]]
