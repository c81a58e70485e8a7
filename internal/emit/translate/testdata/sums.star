read_cases(20, until = "")
a = read_ints(3, 0, 12)

def moves(x):
    if x == 11:
        return LOSE
    options = [x - 1] if x > 0 else []
    for y in range(1, x - 1):
        options.append(split(y, split(x - 2 - y)))
    return options

print(outcome(split(*a)), wins(split()), grundy(split(*[x % 10 for x in a])), wins(a[0]))
