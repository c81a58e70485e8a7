"""Take as many stones as some digit of the pile says."""

position = numbers("n")

def moves(n):
    return [n - int(d) for d in set(str(n).elems()) if d != "0"]
