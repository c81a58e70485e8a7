#include <cstdio>
#include <cstdlib>

int main(int, char** argv) {
    int n = atoi(argv[1]);
    long long count = 0;
    for (long long mask = 1; mask < 1LL << n; mask++) {
        int sum = 0;
        for (int i = 0; i < n; i++)
            if (mask >> i & 1) sum += i + 1;
        count += sum % __builtin_popcountll(mask) == 0;
    }
    printf("%lld\n", count);
}
