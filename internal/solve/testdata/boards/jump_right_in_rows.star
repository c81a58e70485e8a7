"""Each T is a man. Move one to the first empty cell on its right in its own row."""

position = grid(max = 20)

def moves(board):
    found = []
    for r, row in enumerate(board):
        empty = -1
        for c in reversed(range(len(row))):
            if row[c] == 0:
                empty = c
            elif empty >= 0:
                found.append(flip(board, [(r, c), (r, empty)]))
    return found
