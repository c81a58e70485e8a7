#include "summary.h"
int main(int, char **argv) {
    const int radix = atoi(argv[2]) + 1;
    for (int length = 1, size = radix; length <= atoi(argv[1]); length++, size *= radix) {
        std::vector<int> g(size), p(length);
        for (int cell = 0; cell < size; cell++) {
            for (int i = length - 1, rest = cell; i >= 0; i--, rest /= radix) p[i] = rest % radix;
            for (int i = 0; i < length; i++)
                for (int h = !i; h < p[i]; h++) {
                    int to = 0;
                    for (int j = 0; j < length; j++) to = to * radix + (j >= i ? std::min(p[j], h) : p[j]);
                    see(g[to]);
                }
            g[cell] = count(mex());
        }
    }
    report();
}
