#include "summary.h"
int main(int, char **argv) {
    std::vector<int> g(atoi(argv[1]) + 1);
    for (int n = 0; n < (int)g.size(); n++) {
        for (int rest = n; rest; rest /= 10)
            if (rest % 10) see(g[n - rest % 10]);
        g[n] = count(mex());
    }
    report();
}
