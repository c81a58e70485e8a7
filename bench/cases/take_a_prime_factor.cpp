#include "summary.h"
int main(int, char **argv) {
    std::vector<int> g(atoi(argv[1]) + 1);
    for (int n = 1; n < (int)g.size(); n++) {
        auto use = [&](int p) {
            if (p < n) see(g[n - p]);
            see(g[n / p]);
        };
        int rest = n;
        for (int p = 2; p * p <= rest; p++)
            if (rest % p == 0)
                for (use(p); rest % p == 0;) rest /= p;
        if (rest > 1) use(rest);
        g[n] = count(mex());
    }
    report();
}
