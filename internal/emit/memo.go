package emit

import (
	"fmt"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
)

// keepers are the functions that keep the results of another, in rows and columns. Their formats take the head of
// such a function, the type of a result, the name of the store, the call that works out the result at i and j, and
// the row and the column that are wanted.
var keepers = map[Lang]map[law.Memo]string{
	CPP: {
		law.Cached: `%[1]s {
    static map<pair<ll, ll>, %[2]s> %[3]s;
    ll i = %[5]s, j = %[6]s;
    auto known = %[3]s.find({i, j});
    if (known != %[3]s.end()) return known->second;
    %[2]s result = %[4]s;
    return %[3]s[{i, j}] = result;
}
`,
		law.Filled: `%[1]s {
    static vector<vector<%[2]s>> %[3]s;
    ll row = %[5]s, column = %[6]s;
    if (row < 0 || column < 0) return 0;
    if (row >= ll(%[3]s.size())) %[3]s.resize(row + 1);
    for (ll i = 0; column >= ll(%[3]s[row].size()); i++) {
        for (ll j = %[3]s[i].size(); j <= column; j++) {
            %[2]s result = %[4]s;
            %[3]s[i].push_back(result);
        }
    }
    return %[3]s[row][column];
}
`,
	},
	Python: {
		law.Cached: `%[3]s = {}


%[1]s:
    i, j = %[5]s, %[6]s
    if (i, j) not in %[3]s:
        %[3]s[i, j] = %[4]s
    return %[3]s[i, j]
`,
		law.Filled: `%[3]s = []


%[1]s:
    row, column = %[5]s, %[6]s
    if row < 0 or column < 0:
        return 0
    while row >= len(%[3]s):
        %[3]s.append([])
    if column >= len(%[3]s[row]):
        for i in range(row + 1):
            for j in range(len(%[3]s[i]), column + 1):
                %[3]s[i].append(%[4]s)
    return %[3]s[row][column]
`,
	},
	Go: {
		law.Cached: `var %[3]s = map[[2]int]%[2]s{}

%[1]s {
	i, j := %[5]s, %[6]s
	result, known := %[3]s[[2]int{i, j}]
	if !known {
		result = %[4]s
		%[3]s[[2]int{i, j}] = result
	}
	return result
}
`,
		law.Filled: `var %[3]s [][]%[2]s

%[1]s {
	row, column := %[5]s, %[6]s
	if row < 0 || column < 0 {
		return %[7]s
	}
	for row >= len(%[3]s) {
		%[3]s = append(%[3]s, nil)
	}
	for i := 0; column >= len(%[3]s[row]); i++ {
		for j := len(%[3]s[i]); j <= column; j++ {
			result := %[4]s
			%[3]s[i] = append(%[3]s[i], result)
		}
	}
	return %[3]s[row][column]
}
`,
	},
}

// keeping returns a function that keeps its results, after the one that works out each of them.
func (w *writer) keeping(f *law.Func) (head, text string) {
	k, name := w.kindOf(f.Body), w.funcNames[f]
	result, next := w.typeName(k), "next_"+name
	_, text = w.definition(result, next, f.Params, func() { w.result(nil, f.Body, k) })
	var declared, args []string
	wanted := []string{"0", "0"}
	for i, param := range f.Params {
		place, own := len(wanted)-len(f.Params)+i, w.parameterKind(param)
		given := made(own.width, atom, "%s", []string{"a", "b"}[i])
		declared, wanted[place] = append(declared, fmt.Sprintf(w.parameter, w.typeName(own), given.text)), w.as(given, narrow).text
		args = append(args, w.convert(made(narrow, atom, "%s", []string{"i", "j"}[place]), own).text)
	}
	head = fmt.Sprintf(w.function, result, name, strings.Join(declared, ", "))
	call := next + "(" + strings.Join(args, ", ") + ")"
	keeper := fmt.Sprintf(keepers[w.lang][f.Memo], head, result, "kept_"+name, call, wanted[0], wanted[1], w.convert(w.literal(0), k).text)
	return head, text + "\n" + keeper
}
