"""在这里用文字写下规则。本例：每步从某一堆中取 1 到 k 个石子。"""

# 本文件用 Starlark 编写，它是精简版的 Python。只需写出怎么走，不必写谁赢。

# 数据范围：至多 count 堆，每堆在 min 到 max 之间。各堆的顺序有影响时，加上 ordered = True。
position = piles(min = 0, max = 1e9, count = 1e5)

# 题目要求输出的词。输入只有一组数据且前面没有组数时，加上 single = True。
judge(win = "win", lose = "lose")

# 无法操作者输。如果是无法操作者胜，改成 True。
misere = False

# 可以在命令行上修改的常量：--set k=5。
k = param("k", 3)

# 从元组 p 一步能走到的各个局面，无棋可走时是 []。
# replace(p, i, x) 是把 p 的第 i 项换成 x，without(p, i) 是去掉这一堆。
def moves(p):
    return [replace(p, i, p[i] - take) for i in range(len(p)) for take in range(1, min(k, p[i]) + 1)]
