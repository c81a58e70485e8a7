"""T is true. The players take turns to put "and" or "or" between two neighbours, and "and" binds more tightly.
The first player wins if the whole comes out true."""

position = row(max = 200)

def valid(board):
    return len(board) >= 2

def start(board):
    return (board, (0,) * (len(board) - 1), 0)

def moves(board, signs, turn):
    if 0 in signs:
        return [(board, replace(signs, i, sign), 1 - turn) for i in range(len(signs)) if signs[i] == 0 for sign in (1, 2)]
    whole, term = 0, board[0]
    for i, sign in enumerate(signs):
        if sign == 2:
            whole, term = max(whole, term), 1
        term = min(term, board[i + 1])
    return WIN if max(whole, term) != turn else LOSE
