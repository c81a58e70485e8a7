#include <cstdio>
#include <cstdlib>
#include <vector>

int n;
std::vector<int> placed;

long long ways() {
    int row = placed.size();
    if (row == n) return 1;
    long long total = 0;
    for (int c = 0; c < n; c++) {
        bool free = true;
        for (int r = 0; free && r < row; r++) free = c != placed[r] && abs(c - placed[r]) != row - r;
        if (!free) continue;
        placed.push_back(c);
        total += ways();
        placed.pop_back();
    }
    return total;
}

int main(int, char** argv) {
    n = atoi(argv[1]);
    printf("%lld\n", ways());
}
