"""Move a token along an edge of a directed graph. Whoever cannot move loses. Who wins from each vertex?"""

n = read_int(1, 1e5)
m = read_int(0, 2e5)
edges = read_graph(n, m, directed = True)
ahead = neighbours(n, edges, directed = True)

def moves(v):
    return ahead[v]

for v in range(1, n + 1):
    print({WIN: "Win", LOSE: "Lose", DRAW: "Draw"}[outcome(v)])
