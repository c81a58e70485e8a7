"""Erase two neighbouring letters that differ, and close the gap. Whoever cannot move loses."""

read_cases(1000)
s = read_word("01", (1, 1e5), total = 1e6)

def moves(word):
    return [word[:i] + word[i + 2:] for i in range(len(word) - 1) if word[i] != word[i + 1]]

print("YES" if wins(s) else "NO")
