#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>

std::unordered_map<std::string, int> known;  // a byte for each pile

int grundy(std::string p) {
    std::sort(p.begin(), p.end());
    auto found = known.find(p);
    if (found != known.end()) return found->second;
    unsigned long long seen = 0;
    for (size_t j = 0; j < p.size(); j++) {
        std::string taken = p;
        if (--taken[j] == 0) taken.erase(j, 1);
        seen |= 1ULL << grundy(taken);
        for (size_t i = 0; i < j; i++) {
            std::string merged = p;
            merged[i] += p[j];
            seen |= 1ULL << grundy(merged.erase(j, 1));
        }
    }
    return known[p] = __builtin_ctzll(~seen);
}

int main(int, char** argv) {
    std::string p;
    for (int x = 1; x <= atoi(argv[1]); x++) p += char(x);
    printf("%d\n", grundy(p));
}
