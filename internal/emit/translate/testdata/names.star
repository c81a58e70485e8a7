"""Names and strings that mean something else in C++ or Python. */ \\"""

int_ = read_int(1, 9)
new = read_int(1, 9)
EOF, errno, NULL, _Bool, 石子, None_, words, game, y1, get = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
max = max(new, 5)

# A comment that ends in a backslash \
def main(double, this):
    """Ends in a trigraph ??/"""
    return double + this + EOF + errno + NULL + _Bool + 石子 + y1

def append(List, Int):
    return [List + x for x in range(Int)]

def solve(pool, std):
    return pool - std

print(main(int_, new), append(max, 2), solve(None_, words), game, get, (1, 2)[0])
print("先手必胜", "\"); exit(1); //", "a\\", "??/ ??!", "%d {x} #", "tab\t1\x012", "'''")
