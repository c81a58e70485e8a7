"""A game with cycles and draws, and tables that must not outlive a case."""

def steps(x):
    return 0 if x == 0 else k + steps(x - 1)

steps = cache(steps)
read_cases(20, until = "0 0")
n = read_int(2, 7)
k = read_int(0, 9)
edges = read_graph(n, k, directed = True, simple = False)
near = neighbours(n, edges, directed = True)
misere = n % 2 == 0

def moves(v, last = None):
    if v == k:
        return DRAW if n > 4 else WIN
    return [(w, v) for w in near[v] if w != last]

print(steps(n), wins((1,)), *[outcome(v, None) for v in range(1, n + 1)])
