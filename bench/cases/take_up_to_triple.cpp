#include "summary.h"
int main(int, char **argv) {
    const int size = atoi(argv[1]) + 1;
    std::vector<int> g(size * size);
    for (int n = 0; n < size; n++)
        for (int limit = 0; limit < size; limit++) {
            for (int k = 1; k <= std::min(n, limit); k++) see(g[(n - k) * size + std::min(3 * k, n - k)]);
            g[n * size + limit] = count(mex());
        }
    report();
}
