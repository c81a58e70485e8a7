#include "summary.h"
int main(int, char **argv) {
    const int radix = atoi(argv[2]) + 1;
    for (int length = 1, size = radix; length <= atoi(argv[1]); length++, size *= radix) {
        std::vector<int> g(size), p(length);
        for (int cell = 0; cell < size; cell++) {
            for (int i = length - 1, rest = cell; i >= 0; i--, rest /= radix) p[i] = rest % radix;
            for (int i = length - 1, stride = 1; i >= 0; i--, stride *= radix)
                for (int k = 1; k <= p[i]; k++) see(g[cell - k * stride - (i ? std::min(p[i - 1], k / 2) * stride * radix : 0)]);
            g[cell] = count(mex());
        }
    }
    report();
}
