#include "summary.h"
int main(int, char **argv) {
    std::vector<uint8_t> g(atoi(argv[1]) + 1);
    for (int n = 0; n < (int)g.size(); n++) {
        for (int rest = n; rest; rest /= 10)
            if (rest % 10) see(g[n - rest % 10]);
        if (n)
            for (int k : {2, 3, 5}) see(g[n / k]);
        g[n] = count(mex());
    }
    report();
}
