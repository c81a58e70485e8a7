"""在这里用文字写下规则。本例：把一枚硬币从 T 翻到 H，同时翻转它正上方或正左方的一枚。"""

# 本文件用 Starlark 编写，它是精简版的 Python。只需写出怎么走，不必写谁赢。

# 题目中边长的上限。棋盘是由各行组成的元组，每行是由 0（H）和 1（T）组成的元组。
position = grid(max = 100)

# 题目要求输出的词，以及表示 0 和 1 的字符。输入只有一组数据时，加上 single = True。
judge(win = "win", lose = "lose", letters = "HT")

# 第 r 行第 c 列的硬币是 T 时，可以翻转的各个块。
# 每个块都包含这一格，其余的格子按阅读顺序都须在它之前。
def flips(r, c):
    return [[(y, c), (r, c)] for y in range(r)] + [[(r, x), (r, c)] for x in range(c)]

# 其他类型的走法，请定义 moves 来代替 flips。它返回一步能走到的各个棋盘：
#
# def moves(board):
#     return [flip(board, [(r, c)]) for r, c in rectangle(len(board), len(board[0])) if board[r][c]]
