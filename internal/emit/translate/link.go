package translate

import (
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"
)

//go:embed runtime
var runtimeFiles embed.FS

// A library is the helpers of one language. Its files are cut into pieces by lines such as
//
//	--- gcd lcm List+pop
//
// which asks for what follows wherever gcd or lcm is mentioned, or both List and pop are.
type library struct {
	pieces   []piece
	tokens   *regexp.Regexp // matches a name, or something to pass over: a member, a string or a comment
	keywords []string
}

type piece struct {
	keys [][]string
	text string
}

// ownMark begins each of the file's own names, until link has settled its spelling.
const ownMark = "\x00"

func own(name string) string { return ownMark + name }

var ownName = regexp.MustCompile(ownMark + `[\pL\pN_]+`)

func newLibrary(commentMark, keywords string, files ...string) *library {
	l := &library{keywords: strings.Fields(keywords)}
	l.tokens = regexp.MustCompile(`"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|` + commentMark + `.*|(std::|\.|` + ownMark + `)?[\pL\pN_]+`)
	for _, file := range files {
		text, err := runtimeFiles.ReadFile("runtime/" + file)
		if err != nil {
			panic(err)
		}
		for _, section := range regexp.MustCompile(`(?m)^--- `).Split(string(text), -1)[1:] {
			header, body, _ := strings.Cut(section, "\n")
			keys := each(strings.Fields(header), func(key string) []string { return strings.Split(key, "+") })
			l.pieces = append(l.pieces, piece{keys, body})
		}
	}
	return l
}

// link returns the helpers that some code needs, and the code with each of its own names changed if it is taken.
// The flags count as mentioned.
func (l *library) link(code string, flags ...string) (helpers, linked string) {
	mentioned := map[string]bool{}
	mention := func(tokens []string) {
		for _, token := range tokens {
			mentioned[token] = true
		}
	}
	mention(l.tokens.FindAllString(code, -1))
	taken := maps.Clone(mentioned)
	mention(flags)
	chosen := map[int]bool{}
	for before := -1; before < len(chosen); {
		before = len(chosen)
		for i, p := range l.pieces {
			if !chosen[i] && p.wanted(mentioned) {
				chosen[i] = true
				mention(l.tokens.FindAllString(p.text, -1))
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(chosen)) {
		helpers += l.pieces[i].text
		for _, key := range l.pieces[i].keys {
			taken[key[0]] = true
		}
	}
	return helpers, ownName.ReplaceAllStringFunc(code, func(marked string) string {
		name := marked[len(ownMark):]
		for taken[name] || slices.Contains(l.keywords, name) || own(name) != marked && taken[own(name)] {
			name += "_"
		}
		return name
	})
}

func (p piece) wanted(mentioned map[string]bool) bool {
	return slices.ContainsFunc(p.keys, func(all []string) bool {
		return !slices.ContainsFunc(all, func(name string) bool { return !mentioned[name] })
	})
}
