"""Turn over a T, and with it its neighbours above and to the left; or slide it along its row onto any H to the left."""

position = grid()

def turned(board, cells):
    rows = [list(row) for row in board]
    for r, c in cells:
        rows[r][c] = 1 - rows[r][c]
    return rows

def neighbours(r, c):
    cells = [(r, c)]
    if r > 0:
        cells.append((r - 1, c))
    if c > 0:
        cells.append((r, c - 1))
    return cells

def moves(board):
    out = []
    for r in range(len(board)):
        for c in range(len(board[0])):
            if board[r][c]:
                out.append(turned(board, neighbours(r, c)))
                out += [turned(board, [(r, c), (r, x)]) for x in range(c) if not board[r][x]]
    return out
