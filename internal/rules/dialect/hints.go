package dialect

import (
	"regexp"
	"slices"
)

// A hint rewords an error for someone who knows Python. Its text may refer to groups of its pattern, as $1.
type hint struct {
	pattern *regexp.Regexp
	text    string
}

func newHint(pattern, text string) hint { return hint{regexp.MustCompile(pattern), text} }

// advice returns the text of the first hint whose pattern is in subject, or "".
func advice(hints []hint, subject string) string {
	for _, h := range hints {
		if match := h.pattern.FindStringSubmatchIndex(subject); match != nil {
			return string(h.pattern.ExpandString(nil, h.text, subject, match))
		}
	}
	return ""
}

// syntaxHints are matched against the parser's message and, after a newline, the line without strings and comments.
var syntaxHints = []hint{
	newHint(`unexpected input character '([，：；（）【】“”‘’。＝])'`,
		"$1 is full-width punctuation; type it with the English keyboard"),
	newHint(`^got indent|unindent does not match`,
		"the indentation does not match; use the same spaces for each line of a block"),
	newHint(`^(unexpected input character '[^@].*|unexpected \w+ in string)`, "syntax error: $1"),
	newHint(`\n.*\b(import|from)\b`, "Starlark has no import; gcd, isqrt, subsets, product and others are built in"),
	newHint(`\n.*\byield\b`, "Starlark has no yield; write out = [], then out.append(…) for each, then return out"),
	newHint(`\n.*[\w)\]]\s*\*\*`, "Starlark has no **; write pow(a, b)"),
	newHint(`\n.*\bis\s+not\b`, "Starlark has no is; write != in place of is not"),
	newHint(`\n.*\bis\b`, "Starlark has no is; write =="),
	newHint(`does not associate`, "Starlark cannot chain comparisons; write 1 <= x and x <= 3 for 1 <= x <= 3"),
	newHint(`\n.*\b[fF]""`, `Starlark has no f-strings; write "%d" % x or "{}".format(x)`),
	newHint(`^got for, want '[,)]'`,
		"Starlark has no generator expressions; write a list, as in sum([x for x in xs])"),
	newHint(`^got ('[,}]'|for), want ':'`, "Starlark has no {…} for sets; write set([1, 2]), or set([x for x in xs])"),
	newHint(`\n.*\b(global|nonlocal)\b`, "Starlark has no $1; return the value, or keep it in a list"),
	newHint(`\n.*\bassert\b`, `Starlark has no assert; write if not …: fail("why")`),
	newHint(`\n.*\b(raise|try|except)\b`, `Starlark has no $1; fail("why") stops with a message`),
	newHint(`\n.*\bdel\b`, "Starlark has no del; write xs.pop(i), or without(xs, i)"),
	newHint(`\n.*\bclass\b`, "Starlark has no class; keep a state in a tuple"),
	newHint(`\n\s*@`, "Starlark has no decorators; leave it out, since dabiao remembers every position itself"),
	newHint(`^got '\*'`,
		"Starlark has no * within a list, a tuple or an assignment; write tuple(xs) + (y,), or slices"),
	newHint(`\n.*:=`, "Starlark has no :=; assign on a line of its own"),
	newHint(`\n\s*def .*(->|\w\s*:.*:)`, "Starlark has no type annotations; leave them out"),
	newHint(`\n.*(&&|\|\|)`, "Starlark has no $1; write and, or"),
	newHint(`^got '='(?s:.*)\n.*[^=!<>]=[^=].*[^=!<>]=[^=].*[^:\s]\s*$`,
		"Starlark cannot chain assignments; write a, b = 0, 0"),
}

// nameHints are matched against a name that is not defined.
var nameHints = []hint{
	newHint(`^bin$`, "Starlark has no bin; write digits(n, 2) for the bits, or popcount(n) to count the ones"),
	newHint(`^divmod$`, "Starlark has no divmod; write a // b, a % b"),
	newHint(`^(map|filter)$`, "Starlark has no $1; write [f(x) for x in xs if …]"),
	newHint(`^(math|itertools|functools)$`, "Starlark has no $1; gcd, isqrt, subsets, product and others are built in"),
	newHint(`^sqrt$`, "Starlark has no sqrt; write isqrt(n)"),
	newHint(`^combinations$`, "Starlark has no combinations; write subsets(xs, min = k, max = k)"),
	newHint(`^frozenset$`, "Starlark has no frozenset; write tuple(sorted(set(xs)))"),
	newHint(`^(input|raw_input|sys|stdin|open)$`, "Starlark has no $1; a problem file takes the judge's input from "+
		"readers, as in n = read_int(1, 100) and a = read_ints(n, 1, 1e9)"),
	newHint(`^(exit|quit)$`, "Starlark has no $1; put the work in a function, and return from it"),
	newHint(`^(deque|heapq|heappush|heappop)$`, "Starlark has no $1; use a list, with pop(0) or min(…)"),
	newHint(`^(defaultdict|Counter)$`, "Starlark has no $1; use a dict, with d[k] = d.get(k, 0) + 1"),
	newHint(`^(inf|INF)$`, "$1 is not defined; write a large integer, such as pow(10, 18)"),
	newHint(`^(true|false)$`, "$1 is not defined; write True or False"),
}

// runHints are matched against the message of an error at run time.
var runHints = []hint{
	newHint(`has no \.sort `, "Starlark has no .sort(); write xs = sorted(xs)"),
	newHint(`has no \.reverse `, "Starlark has no .reverse(); write xs = xs[::-1]"),
	newHint(`has no \.copy `, "Starlark has no .copy(); write list(xs)"),
	newHint(`(list|tuple) has no \.count `, "a $1 has no .count() in Starlark; write count(xs, x)"),
	newHint(`tuple has no \.(index|append|pop|remove|insert|extend) `,
		"a tuple has no .$1(); write list(xs) for one that has"),
	newHint(`has no \.bit_length `, "Starlark has no .bit_length(); write len(digits(n, 2)), for n above 0"),
	newHint(`has no \.bit_count `, "Starlark has no .bit_count(); write popcount(n)"),
	newHint(`^unknown (binary|unary) op: .*\bbool\b`,
		"Starlark does no arithmetic on booleans; write int(…) around each, as in int(x > 0)"),
	newHint(`^(bool [<>]=? int|int [<>]=? bool) not implemented`,
		"this compares a boolean with an integer; write int(…) around the boolean"),
	newHint(`^range: .*got float`, "range takes integers, and this is a float; write 1000 for 1e3, and // for /"),
	newHint(`^(.*got float, want int)`, "$1; write 1000 for 1e3, and // for /"),
	newHint(`string value is not iterable|got string, want (iterable|a list)|string.*is not iterable`,
		"Starlark cannot loop over a string; write s.elems(), or digits(n) for the digits of a number"),
	newHint(`^unknown binary op: (list \+ tuple|tuple \+ list)`, "cannot add $1; write list(…) or tuple(…) around one"),
	newHint(`^unknown binary op: .*\brange\b`, "a range is no list; write list(range(…))"),
	newHint(`^tuple value does not support item assignment`,
		"a tuple cannot be changed; write replace(xs, i, v), or list(xs)"),
	newHint(`\bfrozen\b`, "what the top level made cannot be changed in play; leave out any cache, since dabiao "+
		"remembers every position itself, or work on a copy"),
	newHint(`^load not implemented`, "a rule file cannot load another; put everything in this one"),
}

// problemHints go before all others in a problem file. They are matched against the same three subjects.
var problemHints = []hint{
	newHint(`\n\s*@`, "Starlark has no decorators; in place of @cache, write f = cache(f) after the def"),
	newHint(`^lru_cache$`, "Starlark has no lru_cache; write f = cache(f) after the def"),
	newHint(`^print: unexpected keyword argument "?end`,
		"print has no end in Starlark; leave it out, since outputs are compared word by word"),
	newHint(`^(\w+: )?cannot .*\bfrozen\b`, "this value cannot change, since moves or a cached function has read it or returned it; "+
		"work on a copy, such as list(xs), and make what changes a parameter"),
}

// advice returns what a file of this kind is told about a subject, or "".
func (f *File) advice(hints []hint, subject string) string {
	if f.Names.Has("read_cases") {
		hints = slices.Concat(problemHints, hints)
	}
	return advice(hints, subject)
}
