#include "summary.h"
using Piles = std::vector<int>;
std::map<Piles, int> memo;
int grundy(Piles p) {
    p.erase(std::remove(p.begin(), p.end(), 0), p.end());
    std::sort(p.begin(), p.end());
    if (auto known = memo.find(p); known != memo.end()) return known->second;
    uint64_t seen = 0;
    for (size_t i = 0; i < p.size(); i++) {
        Piles q = p;
        q[i]--, seen |= 1ull << grundy(q);
        for (size_t j = 0; j < i; j++) q = p, q[j] += q[i], q[i] = 0, seen |= 1ull << grundy(q);
    }
    return memo[p] = __builtin_ctzll(~seen);
}
void fill(Piles &p, int length, int top) {
    if ((int)p.size() == length) return void(count(grundy(p)));
    for (int x = p.empty() ? 1 : p.back(); x <= top; x++) p.push_back(x), fill(p, length, top), p.pop_back();
}
int main(int, char **argv) {
    Piles p;
    for (int length = 1; length <= atoi(argv[1]); length++) fill(p, length, atoi(argv[2]));
    report();
}
