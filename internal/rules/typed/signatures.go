package typed

import (
	"strings"
	"sync"
)

// signatureText gives the types of the operations. The first signature that fits is the one that is used.
//
// [T] is a list, {T} a set, {K:V} a dict, (K,V) a tuple and <T> a split. A list parameter also takes a tuple, the keys
// of a set or a dict, and Any. Only Any fits any; A takes every value, and makes it Any; _ takes it as it is.
// Where a signature has both V and T, T is wide enough for V.
const signatureText = `
+ +=            any any -> any; int int -> int; str str -> str; [T] [T] -> [T]
*               any any -> any; any int -> any; int any -> any; int int -> int; str int -> str; int str -> str
*               [T] int -> [T]; int [T] -> [T]
- & ^ | -= &= ^= |=   int int -> int; {T} {T} -> {T}
| |=            {K:V} {K:V} -> {K:V}
// % << >>      int int -> int
negate ~ abs    int -> int
== != < <= > >=  T T -> bool
not             bool -> bool
truth is_none   _ -> bool
and or max min  T T -> T
if keep_max keep_min   bool T T -> T
chosen          bool T -> T
omitted         -> int

len             any -> int; str -> int; {T} -> int; {K:V} -> int; [T] -> int
index           any int -> any; str int -> str; {K:V} K -> V; [T] int -> T
store           {K:V} K V -> void; [T] int T -> void
slice           any int int int -> any; str int int int -> str; [T] int int int -> [T]
contains        any A -> bool; str str -> bool; {T} T -> bool; {K:V} K -> bool; [T] T -> bool
count           any A -> int; str str -> int; [T] T -> int
index_of        any A -> int; str str -> int; str str int -> int; [T] T -> int; [T] T int -> int
sequence reversed to_list to_tuple   [T] -> [T]
to_set          [T] -> {T}
to_dict         {K:V} -> {K:V}; [(K,V)] -> {K:V}
sorted          [T] -> [T]; [T] bool -> [T]
sorted_by       [T] [K] -> [T]; [T] [K] bool -> [T]
max_of min_of   [T] -> T
max_by min_by   [T] [K] -> T
sum xor_of mex gcd_of lcm_of   [int] -> int
range           int -> [int]; int int -> [int]; int int int -> [int]
replace         [T] int T -> [T]
without         [T] int -> [T]
permutations    [T] -> [[T]]; [T] int -> [[T]]
subsets         [T] int int -> [[T]]
product transposed   [[T]] -> [[T]]
neighbours      int [(int,int)] bool -> [[int]]
flip            [int] [int] -> [int]; [[int]] [(int,int)] -> [[int]]
connected       [int] int -> [[int]]; [(int,int)] (int,int) -> [[(int,int)]]
split           [T] -> <T>

gcd lcm pow comb       int int -> int
pow_mod mul_mod add_mod sub_mod   int int int -> int
factorial_mod   int int -> int
isqrt popcount factorial   int -> int
is_prime        int -> bool
divisors        int -> [int]
digits          int int -> [int]
to_int          any -> int; int -> int; bool -> int; str -> int; str int -> int

append          [T] T -> void
extend          [T] [T] -> void
insert          [T] int T -> void
add discard     {T} T -> void
remove          {T} T -> void; [T] T -> void
clear           {T} -> void; {K:V} -> void; [T] -> void
pop             {K} -> K; {K:V} K -> V; {K:V} K T -> T; [T] -> T; [T] int -> T
popitem         {K:V} -> (K,V)
lookup          {K:V} K T -> T
setdefault      {K:V} K V -> V
update          {T} [T] -> void; {K:V} {K:V} -> void; {K:V} [(K,V)] -> void
keys            {K:V} -> [K]
values          {K:V} -> [V]
items           {K:V} -> [(K,V)]
union_of intersection difference symmetric_difference   {T} [T] -> {T}
issubset issuperset    {T} [T] -> bool

str type_name   _ -> str
formatted       any -> str; int -> str; bool -> str; str -> str; ending -> str
in_base         int int -> str
chr             int -> str
ord             str -> int
elems           str -> [str]
elem_ords       str -> [int]
join            str [str] -> str
find rfind rindex      str str -> int
find            str str int -> int
startswith endswith    str str -> bool; str [str] -> bool
replace_all     str str str -> str; str str str int -> str
split_at        str -> [str]; str str -> [str]
strip lstrip rstrip upper lower capitalize   str -> str
strip lstrip rstrip removeprefix removesuffix   str str -> str
isdigit isalpha isalnum isupper islower   str -> bool
fail            -> void

read_int        -> int
read_word       -> str; int -> str
read_ints       int -> [int]
read_words      int -> [str]
read_lists      int -> [[int]]
read_matrix     int int -> [[int]]
input_ends      str -> bool
`

// A pattern is a type in a signature. A letter in place of a kind stands for any type.
type pattern struct {
	kind   Kind
	letter string
	parts  []pattern
}

type signature struct {
	params []pattern
	result pattern
}

var signatures = sync.OnceValue(func() map[string][]signature {
	all := map[string][]signature{}
	for line := range strings.Lines(signatureText) {
		names, forms, ok := strings.Cut(line, "  ")
		if !ok {
			continue
		}
		for form := range strings.SplitSeq(forms, ";") {
			for _, name := range strings.Fields(names) {
				all[name] = append(all[name], parseSignature(form))
			}
		}
	}
	return all
})

func parseSignature(form string) (s signature) {
	params, result, _ := strings.Cut(form, "->")
	for _, param := range strings.Fields(params) {
		s.params = append(s.params, parsePattern(param))
	}
	s.result = parsePattern(strings.TrimSpace(result))
	return s
}

func parsePattern(text string) (p pattern) {
	kinds := map[string]Kind{"int": Int, "bool": Bool, "str": Str, "ending": Ending, "any": Any, "void": Void}
	if kinds[text] != Unknown {
		return pattern{kind: kinds[text]}
	} else if len(text) == 1 {
		return pattern{letter: text}
	}
	p.kind = map[byte]Kind{'[': List, '(': Tuple, '{': Set, '<': Split}[text[0]]
	parts := []string{text[1 : len(text)-1]}
	if p.kind == Tuple {
		parts = strings.Split(parts[0], ",")
	} else if p.kind == Set && strings.Contains(text, ":") {
		p.kind, parts = Dict, strings.Split(parts[0], ":")
	}
	for _, part := range parts {
		p.parts = append(p.parts, parsePattern(part))
	}
	return p
}

// fits reports whether a parameter can take a value of type t.
func (p pattern) fits(t Type) bool {
	switch {
	case p.letter != "" || t.Kind == Unknown:
		return true
	case t.Kind == Any:
		return p.kind != Set && p.kind != Dict
	case p.kind == List && t.Kind >= Tuple && t.Kind <= Dict, p.kind == Tuple && (t.Kind == Tuple || t.Kind == List):
		return p.parts[0].fits(t.Parts()[0])
	}
	return p.kind == t.Kind
}
