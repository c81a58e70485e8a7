// The built-ins, in brief. docs/problems.md and docs/rules.md have them in full, and a test looks for each here.

type Entry = [call: string, english: string, chinese: string];

interface Section {
  title: [english: string, chinese: string];
  entries: Entry[];
}

// biome-ignore format: a table, with one entry to a line
export const sections: Section[] = [
  {
    title: ["Reading a judge's input: each stands alone, as NAME = …", "读入评测输入：各占一行，写成 NAME = …"],
    entries: [
      ["read_cases(max)", "the count of cases; the rest of the file runs for each", "读入数据组数；文件的其余部分对每组运行一次"],
      ["read_int(min, max, total = None)", "an integer; total limits its sum over all cases", "一个整数；total 限制它在各组中的总和"],
      ["read_ints(count, min, max, sorted = False, distinct = False)", "that many integers", "count 个整数"],
      ["read_rows(count, column, …)", "that many rows; a column is (min, max), or a string of letters", "count 行；每列写成 (min, max) 或一串可选字母"],
      ["read_lists(count, length, min, max)", "that many lists, each after its own length", "count 个数列，每个先给出自己的长度"],
      ["read_matrix(rows, cols, min, max)", "rows of integers", "整数矩阵"],
      ["read_word(letters, length)", 'a string of letters such as "01" or "a-z"', '由 "01"、"a-z" 等字母组成的字符串'],
      ["read_words(count, letters, length)", "that many strings, such as the rows of a board", "count 个字符串，例如棋盘的各行"],
      ["read_choice(word, …)", "one of those words", "所列单词之一"],
      ["read_tree(n, weight = None)", "the n − 1 edges (u, v) of a tree on 1 to n", "结点为 1 到 n 的树的 n − 1 条边 (u, v)"],
      ["read_parents(n, weight = None)", "the parents of 2 to n, as edges (parent, child)", "结点 2 到 n 的父亲，得到边 (父, 子)"],
      ["read_graph(n, m, directed = False, acyclic = False, connected = False)", "m edges on 1 to n", "结点为 1 到 n 的图的 m 条边"],
      ["require(condition)", "any other promise of the statement, such as k <= n", "题面的其他保证，例如 k <= n"],
      ["limit_total(expression, max)", "limits a sum over all cases", "限制某个量在各组中的总和"],
      ["print(a, b, …)", "writes a line of the judge's output", "输出一行答案"],
    ],
  },
  {
    title: ["Games", "博弈"],
    entries: [
      ["moves(state…)", "yours to define: the states that one move reaches, or WIN, LOSE or DRAW", "由你定义：一步能到达的状态，或 WIN、LOSE、DRAW"],
      ["wins(state…)", "whether the player to move wins", "先手是否必胜"],
      ["outcome(state…)", "WIN, LOSE or DRAW for the player to move", "先手的结果：WIN、LOSE 或 DRAW"],
      ["grundy(state…)", "the Grundy number", "SG 值"],
      ["split(p, q, …)", "a move that leaves independent games", "这一步把局面分成几个独立的游戏"],
      ["misere = True", "a player with no move wins", "无法行动者获胜"],
    ],
  },
  {
    title: ["Rule files, which have position = … in place of readers", "规则文件：不写读入，改写 position = …"],
    entries: [
      ['numbers("a", "b", min = 0, max = 1e18)', "a position is one integer for each name", "局面是每个名字对应的一个整数"],
      ["piles(min = 0, max = 1e18, count = 1e5, ordered = False)", "a position is a tuple of piles", "局面是各堆大小组成的元组"],
      ["row(max = 1000)", "a position is a tuple of 0 (H) and 1 (T)", "局面是 0（H）和 1（T）组成的元组"],
      ["grid(max = 100)", "a position is a tuple of such rows", "局面是若干这样的行"],
      ['judge(win = "win", lose = "lose", single = False, letters = "HT")', "the judge's words and letters", "评测所用的输出单词和字母"],
      ["flips(r, c)", "yours to define: the blocks that may be turned when that coin shows T", "由你定义：该硬币为 T 时可以翻转的各个块"],
      ["start(…)", "yours to define: the first state of a position, where states hold more", "由你定义：状态比局面含有更多信息时，给出初始状态"],
      ["valid(…)", "yours to define: whether a position may be asked about", "由你定义：某局面是否会被问到"],
      ['param("k", 3)', "a constant that the flag --set k=4 changes", "可用参数 --set k=4 修改的常量"],
    ],
  },
  {
    title: ["Helpers", "常用函数"],
    entries: [
      ["cache(f)", "f with its results remembered: write f = cache(f)", "记忆化：写成 f = cache(f)"],
      ["replace(xs, i, v)", "xs with v at index i", "把 xs 的第 i 项换成 v"],
      ["without(xs, i)", "xs without the item at index i", "去掉 xs 的第 i 项"],
      ["sum(xs)", "the sum", "总和"],
      ["xor(xs)", "the XOR", "异或和"],
      ["mex(xs)", "the least of 0, 1, 2, … that is not in xs", "xs 中没有出现的最小自然数"],
      ["count(xs, x)", "how often x occurs", "x 出现的次数"],
      ["pow(b, e, mod)", "the power, since there is no **; mod may be left out", "幂（没有 ** 运算符）；mod 可省略"],
      ["gcd(*xs)", "the greatest common divisor", "最大公约数"],
      ["lcm(*xs)", "the least common multiple", "最小公倍数"],
      ["comb(n, k)", "the binomial coefficient", "组合数"],
      ["factorial(n)", "n!", "阶乘"],
      ["isqrt(n)", "the square root, rounded down", "平方根下取整"],
      ["popcount(n)", "the count of 1 bits", "二进制中 1 的个数"],
      ["is_prime(n)", "whether n is prime", "n 是否为质数"],
      ["divisors(n)", "the divisors, upward", "约数，从小到大"],
      ["digits(n, base = 10)", "the digits, highest first", "各位数字，高位在前"],
      ["subsets(xs, min = 0, max = None)", "every subset with a size in that range", "大小在该范围内的所有子集"],
      ["permutations(xs)", "every order of xs", "全排列"],
      ["product(*lists)", "every tuple with one item from each list", "笛卡尔积"],
      ["neighbours(n, edges, directed = False)", "for each of 0 to n, where its edges lead", "结点 0 到 n 的邻接表"],
      ["flip(board, cells)", "the board with those cells turned over", "翻转这些格子后的棋盘"],
      ["rectangle(rows, cols)", "the cells (r, c) of a board of that size", "该大小的棋盘的所有格子 (r, c)"],
      ["connected(cells, containing)", "every connected subset that holds that cell", "包含该格子的所有连通子集"],
    ],
  },
];

export const builtins = sections.flatMap(({ entries }) =>
  entries.map(([call, ...meaning]) => ({ name: call.replace(/\W.*/, ""), call, meaning })),
);
