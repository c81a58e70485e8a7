#include "summary.h"
int main(int, char **argv) {
    const int n = atoi(argv[1]) + 1;
    std::vector<int> g(n * n);
    for (int w = 1; w < n; w++)
        for (int h = 1; h < n; h++) {
            for (int x = 1; x < w; x++)
                if (2 * x != w) see(g[x * n + h] ^ g[(w - x) * n + h]);
            for (int y = 1; y < h; y++)
                if (2 * y != h) see(g[w * n + y] ^ g[w * n + h - y]);
            g[w * n + h] = count(mex());
        }
    report();
}
