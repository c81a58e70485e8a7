#include "summary.h"
int main(int, char **argv) {
    std::vector<int> g(atoi(argv[1]) + 1);
    for (int n = 0; n < (int)g.size(); n++) {
        for (int p = 1; p <= n; p *= 2) see(g[n - p]);
        for (int p = 1; p <= n; p *= 3) see(g[n - p]);
        g[n] = count(mex());
    }
    report();
}
