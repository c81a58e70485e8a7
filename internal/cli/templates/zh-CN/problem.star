"""从 n 个石子中每步取 1 到 k 个，无法操作者输。"""

# 这是用 Starlark 写的暴力，语法与 Python 几乎相同。它的输出会被当作正确答案，
# 所以再慢也没关系，写得越朴素越好。先用样例试一试：dabiao ask FILE < sample.in

# 按顺序读入，并写上题面的数据范围。其他读入函数有 read_ints(n, 1, 1e9)、
# read_word("a-z", n)、read_rows(n, (1, 9), (1, 9))、read_matrix、read_tree 和 read_graph。
read_cases(1e4)  # 输入只有一组数据时，删掉这一行
n = read_int(1, 1e9)
k = read_int(1, 1e9)
# 题面还有别的保证时，写成 require(k <= n) 这样。

# 博弈题：列出一步能走到的各个状态，再询问 wins、outcome 或 grundy。
# 计数或求得分：随便写一个函数；f = cache(f) 可以把它记忆化。
def moves(stones):
    return [stones - d for d in range(1, min(k, stones) + 1)]

print("First" if wins(n) else "Second")
