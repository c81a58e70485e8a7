#include "summary.h"
int main(int, char **argv) {
    std::vector<int> g(atoi(argv[1]) + 1);
    for (int n = 1; n < (int)g.size(); n++) {
        for (int d = 2; d * d <= n; d++)
            if (n % d == 0) see(g[n - d]), see(g[n - n / d]);
        g[n] = count(mex());
    }
    report();
}
