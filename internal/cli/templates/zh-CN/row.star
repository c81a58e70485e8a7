"""在这里用文字写下规则。本例：把一枚硬币从 T 翻到 H，还可以再翻转它左边的一枚。"""

# 本文件用 Starlark 编写，它是精简版的 Python。只需写出怎么走，不必写谁赢。

# 题目中长度的上限。棋盘是由 0（H）和 1（T）组成的元组。
position = row(max = 300)

# 题目要求输出的词，以及表示 0 和 1 的字符。输入只有一组数据时，加上 single = True。
judge(win = "win", lose = "lose", letters = "HT")

# 第 i 枚硬币是 T 时，可以翻转的各个块。每个块都包含 i，其余的硬币都须在它之前。
def flips(i):
    return [[i]] + [[j, i] for j in range(i)]

# 其他类型的走法，请定义 moves 来代替 flips。它返回一步能走到的各个棋盘：
#
# def moves(board):
#     return [flip(board, [i, i + 1]) for i in range(len(board) - 1) if board[i] and board[i + 1]]
