#include "summary.h"
int main(int, char **argv) {
    const int size = atoi(argv[1]) + 1;
    std::vector<std::vector<int>> g(size);
    for (int n = 0; n < size; n++) {
        for (int most = 0; most <= n; most++) {
            for (int k = 1; k <= most; k++) see(g[n - k][std::min(2 * k, n - k)]);
            g[n].push_back(mex());
        }
        if (n >= 2) count(g[n][n - 1]);
    }
    report();
}
