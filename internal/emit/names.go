package emit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dabiao/dabiao/internal/law/bounds"
)

// keywords are the lower-case words that some language, its macros or its library keeps, and those of our own frame.
const keywords = `
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
	co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
	default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int
	long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
	reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template
	this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile
	wchar_t while xor xor_eq
	assert errno linux unix i386 stdin stdout stderr environ near far small std string vector bitset cin cout tie
	make_tuple
	as async await def del elif except finally from global import in is lambda nonlocal pass raise with yield
	chan defer fallthrough func go init interface map package range select type var nil append int64 make
	abs min max gcd isqrt len list sorted set next print iter sys re exit open panic
	big fmt os sort bits bufio strings strconv base64
	ll wide main solve loses draws grundy value tokens cases input output`

// libraryNames would make a function ambiguous or ill-formed beside C++'s library, or hide a built-in from a helper.
// A local variable may use them.
const libraryNames = `
	array pair tuple rank hash less greater plus minus ratio function any byte index time div pow exp log y0 y1 j0
	j1 yn jn gamma count size data begin end move sum zip str bin reversed bytes enumerate copy fill find left right
	round floor ceil sqrt step signal read write link random all format divmod groupby accumulate bisect_right`

var reserved = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(keywords) {
		words[word] = true
	}
	for _, d := range dialects() {
		for _, h := range d.helpers {
			words[h.name] = true
		}
	}
	return words
})

var (
	safeName = regexp.MustCompile(`^([a-z][a-z0-9]*(_[a-z0-9]+)*|[A-HJ-Z])$`) // macros have capitals; I is one
	unsafe   = regexp.MustCompile(`[^a-z0-9]+`)
)

// identifier returns a name like the given one that is safe in every language.
func identifier(name, fallback string) string {
	if reserved()[strings.TrimSuffix(name, "_")] {
		return strings.TrimSuffix(name, "_") + "_"
	}
	if name, _, _ = strings.Cut(strings.TrimPrefix(bounds.Stem(name), "#"), "#"); !safeName.MatchString(name) {
		name = strings.Trim(unsafe.ReplaceAllString(strings.ToLower(name), "_"), "_")
	}
	switch {
	case !safeName.MatchString(name):
		return fallback
	case reserved()[name]:
		return name + "_"
	}
	return name
}

// numbered returns stem, or else stem with the least number that makes it differ from the names taken.
func numbered(stem string, taken []string) string {
	name := stem
	for i := 2; slices.Contains(taken, name) || reserved()[name]; i++ {
		name = strings.TrimSuffix(stem, "_") + strconv.Itoa(i)
	}
	return name
}

// parameterNames returns safe and different names for a user's own.
func parameterNames(names []string) (safe []string) {
	for i, name := range names {
		safe = append(safe, numbered(identifier(name, string(rune('a'+i%26))), safe))
	}
	return safe
}

func functionName(name string) string {
	name = identifier(name, "f")
	stem, wasReserved := strings.CutSuffix(name, "_")
	if wasReserved || slices.Contains(strings.Fields(libraryNames), name) {
		return stem + "_of"
	}
	return name
}

// fresh declares a name like the given one in the current block.
func (w *writer) fresh(name string) string {
	name = numbered(identifier(name, "x"), w.taken)
	w.taken = append(w.taken, name)
	return name
}
