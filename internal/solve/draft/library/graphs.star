def degrees(near):
    return [len(near[v]) for v in range(1, len(near))]

# The vertices that root reaches, nearest first, and the parent of each. The root is its own.
def breadth_first(near, root):
    order, parent = [root], [0] * len(near)
    parent[root] = root
    i = 0
    while i < len(order):
        for w in near[order[i]]:
            if parent[w] == 0:
                parent[w] = order[i]
                order.append(w)
        i += 1
    return order, parent

# To each of the vertices 1 to n, or -1.
def distances(near, root):
    order, parent = breadth_first(near, root)
    far = [-1] * len(near)
    for v in order:
        far[v] = far[parent[v]] + 1
    return far[1:]

def diameter(near):
    order, _ = breadth_first(near, 1)
    return max(distances(near, order[-1]))

def component_sizes(near):
    seen, sizes = [False] * len(near), []
    for root in range(1, len(near)):
        if not seen[root]:
            seen[root] = True
            stack, size = [root], 0
            while stack:
                size += 1
                for w in near[stack.pop()]:
                    if not seen[w]:
                        seen[w] = True
                        stack.append(w)
            sizes.append(size)
    return sizes

def of_branches(near, root, values):
    return [values[w - 1] for w in near[root]]

def subtree_sizes(near, root):
    order, parent = breadth_first(near, root)
    size = [1] * len(near)
    for v in reversed(order[1:]):
        size[parent[v]] += size[v]
    return size[1:]

def subtree_heights(near, root):
    order, parent = breadth_first(near, root)
    height = [0] * len(near)
    for v in reversed(order[1:]):
        height[parent[v]] = max(height[parent[v]], height[v] + 1)
    return height[1:]

# 1 for a vertex that has a child with 0. Their sum is the size of a largest matching.
def subtree_wins(near, root):
    order, parent = breadth_first(near, root)
    won = [0] * len(near)
    for v in reversed(order[1:]):
        if won[v] == 0:
            won[parent[v]] = 1
    return won[1:]

# The mex of the children's values.
def subtree_mexes(near, root):
    order, parent = breadth_first(near, root)
    value = [0] * len(near)
    for v in reversed(order):
        value[v] = mex([value[w] for w in near[v] if w != parent[v]])
    return value[1:]

# The XOR of the children's values, each plus 1.
def subtree_nimbers(near, root):
    order, parent = breadth_first(near, root)
    value = [0] * len(near)
    for v in reversed(order[1:]):
        value[parent[v]] ^= value[v] + 1
    return value[1:]
