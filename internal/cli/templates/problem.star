"""Take 1 to k stones from a pile of n. Whoever cannot move loses."""

# This is a brute force in Starlark, which is nearly Python. What it prints is taken as the right answer,
# so keep it plain, however slow. Try it on a sample: dabiao ask FILE < sample.in

# Read the judge's input in order, with the statement's limits. Other readers are read_ints(n, 1, 1e9),
# read_word("a-z", n), read_rows(n, (1, 9), (1, 9)), read_matrix, read_tree and read_graph.
read_cases(1e4)  # leave this out if the input is one case
n = read_int(1, 1e9)
k = read_int(1, 1e9)
# require(k <= n) would state one more promise.

# For a game, list the states that one move reaches, and ask wins, outcome or grundy.
# For a count or a score, write any function; f = cache(f) remembers its results.
def moves(stones):
    return [stones - d for d in range(1, min(k, stones) + 1)]

print("First" if wins(n) else "Second")
