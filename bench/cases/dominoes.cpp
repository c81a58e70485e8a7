#include "summary.h"
int main(int, char **argv) {
    const int rows = atoi(argv[1]), cols = atoi(argv[2]), cells = rows * cols;
    std::vector<uint8_t> g(1u << cells);
    for (uint32_t board = 0; board < g.size(); board++) {
        for (int r = 0, i = 0; r < rows; r++)
            for (int c = 0; c < cols; c++, i++) {
                if (!(board >> i & 1)) continue;
                if (r + 1 < rows && board >> (i + cols) & 1) see(g[board ^ 1u << i ^ 1u << (i + cols)]);
                if (c + 1 < cols && board >> (i + 1) & 1) see(g[board ^ 3u << i]);
            }
        g[board] = count(mex());
    }
    report();
}
