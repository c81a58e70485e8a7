"""ZJOI2009 colouring game: flip a connected block whose bottom-right corner coin shows T."""

position = grid(max = 100)
judge(win = "-_-", lose = "=_=")

def flips(r, c):
    return connected(rectangle(r + 1, c + 1), containing = (r, c))
