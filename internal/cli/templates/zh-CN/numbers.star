"""在这里用文字写下规则。本例：每步从一堆石子中取 1、3 或 4 个。"""

# 本文件用 Starlark 编写，它是精简版的 Python。只需写出怎么走，不必写谁赢。

# 给一组数据中的每个整数起个名字，并写上数据范围：numbers("a", "b", min = 1, max = (1e9, 100))。
position = numbers("n", min = 0, max = 1e18)

# 题目要求输出的词。输入只有一组数据且前面没有组数时，加上 single = True。
judge(win = "win", lose = "lose")

# 无法操作者输。如果是无法操作者胜，改成 True。
misere = False

# 一步能走到的各个局面，无棋可走时是 []。有几个数时，每个局面是一个元组：(a - 1, b)。
# 一步之后分成几个独立的子游戏时，写 split(x, y)。
def moves(n):
    return [n - take for take in (1, 3, 4) if take <= n]
