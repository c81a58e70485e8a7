#include "summary.h"
int main(int, char **argv) {
    const int rows = atoi(argv[1]), cols = atoi(argv[2]);
    std::vector<uint8_t> g(1u << rows * cols);
    for (uint32_t board = 0; board < g.size(); board++) {
        for (int r = 0, i = 0; r < rows; r++)
            for (int c = 0; c < cols; c++, i++) {
                if (!(board >> i & 1)) continue;
                see(g[board ^ 1u << i ^ (r ? 1u << (i - cols) : 0) ^ (c ? 1u << (i - 1) : 0)]);
                for (int j = i - c; j < i; j++)
                    if (!(board >> j & 1)) see(g[board ^ 1u << i ^ 1u << j]);
            }
        g[board] = count(mex());
    }
    report();
}
