"""Cut an edge of a tree, and throw away the part without vertex 1. Whoever cannot move loses."""

n = read_int(2, 1e5)
edges = read_parents(n)

def without(kept, cut):
    gone = set([cut])
    for parent, child in edges:
        if parent in gone:
            gone.add(child)
    return [v for v in kept if v not in gone]

def moves(kept):
    return [without(kept, v) for v in kept]

print("Alice" if wins(list(range(2, n + 1))) else "Bob")
