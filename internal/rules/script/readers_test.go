package script

import (
	"strings"
	"testing"
)

func TestReaders(t *testing.T) {
	for _, test := range []struct{ reader, value, refusal string }{
		{"read_int(-5, 2e5)", "200000", ""},
		{"read_int(-5, 2e5)", "-6", "must be from -5 to 200000"},
		{"read_int(1, 1e23)", "100000000000000000000000", ""},
		{"read_int(1, 1e23)", "100000000000000000000001", "must be from 1 to"},
		{"read_int(1, 99, total = 9)", "10", "its total must be at most 9"},
		{"read_ints(2, 0, 9, sorted = True)", "(3, 3)", ""},
		{"read_ints(2, 0, 9, sorted = True)", "(3, 2)", "line 1"},
		{"read_ints(2, 0, 9, distinct = True)", "(3, 3)", "twice"},
		{"read_ints(2, 0, 9)", "(3,)", "line 1"},
		{`read_rows(2, (1, 3), "LR")`, `((1, "L"), (1, "L"))`, ""},
		{`read_rows(1, (1, 3), "LR")`, `((1, "U"),)`, "line 1"},
		{`read_rows(2, (1, 3), "LR", distinct = True)`, `((1, "L"), (1, "L"))`, "twice"},
		{"read_rows(1, (1, 3), (1, 3), sorted = True)", "((3, 1),)", "line 1"},
		{"read_lists(2, (0, 2), 1, 9)", "((), (4, 9))", ""},
		{"read_lists(1, 2, 1, 9)", "((4,),)", "line 1"},
		{"read_matrix(2, 1, 0, 9, distinct = True)", "((1,), (2,))", ""},
		{"read_matrix(2, 2, 0, 9, distinct = True)", "((1, 2), (3, 1))", "twice"},
		{`read_word("a-c?", (1, 3))`, `"b?"`, ""},
		{`read_word("-ac", 2)`, `"-c"`, ""},
		{`read_word("ac-", 1)`, `"b"`, "line 1"},
		{`read_word("01", (1, 9), total = 2)`, `"010"`, "len(x) is 3"},
		{`read_words(2, ".#", 2)`, `(".#", ".#")`, ""},
		{`read_words(2, ".#", 2, distinct = True)`, `(".#", ".#")`, "twice"},
		{`read_choice("Alice", "Bob")`, `"Bob"`, ""},
		{`read_choice("Alice", "Bob")`, `"bob"`, "line 1"},
		{"read_tree(3, weight = (0, 5))", "((3, 1, 5), (1, 2, 0))", ""},
		{"read_tree(1)", "()", ""},
		{"read_tree(4)", "((1, 2), (2, 3), (3, 1))", "line 1"},
		{`read_parents(3, weight = "RB")`, `((1, 2, "R"), (2, 3, "B"))`, ""},
		{"read_parents(3)", "((3, 2), (1, 3))", "line 1"},
		{"read_graph(2, 2, directed = True)", "((1, 2), (2, 1))", ""},
		{"read_graph(2, 2, directed = True, acyclic = True)", "((1, 2), (2, 1))", "line 1"},
		{"read_graph(2, 1)", "((1, 1),)", "line 1"},
		{"read_graph(2, 2, simple = False, weight = (1, 2))", "((1, 1, 2), (1, 1, 1))", ""},
		{"read_graph(3, 1, connected = True)", "((1, 2),)", "line 1"},

		{"read_int(1)", "1", "p.star:1: read_int: max is missing"},
		{"read_int(1, 2.5)", "1", "max is 2.5, and must be a whole number"},
		{"read_int(1, 2, min = 1)", "1", "min is given twice"},
		{"read_ints(1, 1, 2, total = 5)", "(1,)", "it takes no total"},
		{"read_ints(-1, 1, 2)", "()", "must not be negative"},
		{"read_rows(1, 5)", "((1,),)", "5 is no column"},
		{`read_word("z-a", 1)`, `"a"`, "run backward"},
		{`read_choice("a b")`, `"a"`, "is no word"},
	} {
		got, err := answer(t, "x = "+test.reader+"\nprint(repr(x))", "("+test.value+",)")
		if test.refusal == "" && got != test.value || test.refusal != "" && !strings.Contains(text(err), test.refusal) {
			t.Errorf("%s on %s gave %q, %v; want %q", test.reader, test.value, got, err, test.refusal)
		}
	}
}
