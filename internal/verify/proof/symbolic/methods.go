package symbolic

import (
	"slices"
	"strings"
)

// harmless are methods that change nothing.
var harmless = strings.Fields("count elems find format get index items join keys values")

func (r *reader) callMethod(of value, name string, args arguments) value {
	if slices.Contains(harmless, name) {
		return r.roughly(func() value { return r.readBy(of, name, args) })
	} else if len(args.named) > 0 || len(args.list) != 1 {
		return refuse("the method %s is not understood", name)
	}
	switch k, x := r.kindOf(of), args.list[0]; {
	case k == list && name == "append", k == set && name == "add":
		r.extend(of.(*sequence), []item{{guard: r.True, value: x}})
	case k == list && name == "extend", k == set && name == "update":
		r.extend(of.(*sequence), r.items(x))
	case k == list && (name == "pop" || name == "remove"):
		return r.take(of, name == "pop", x)
	default:
		refuse("the method %s is not understood", name)
	}
	return none
}

// readBy calls a harmless method.
func (r *reader) readBy(of value, name string, args arguments) value {
	d, isDict := of.(*dict)
	text, isText := textOf(of)
	switch count := len(args.list); {
	case len(args.named) > 0:
	case isDict && name == "get" && (count == 1 || count == 2):
		return r.lookUp(d.keys, d.values, args.list[0], append(args.list, none)[1])
	case isDict && name == "keys" && count == 0:
		return r.sequenceOf(list, d.keys...)
	case isDict && name == "values" && count == 0:
		return r.sequenceOf(list, d.values...)
	case isDict && name == "items" && count == 0:
		return r.zip([]value{d, r.sequenceOf(list, d.values...)})
	case r.kindOf(of) == list && name == "index" && count == 1:
		items := r.values(of)
		return r.lookUp(items, r.places(len(items)), args.list[0], nil)
	case isText && name == "index" && count == 1:
		return r.with(args.list[0], func(part value) value { return r.indexIn(text, part) })
	case r.kindOf(of) == word && name == "elems" && count == 0:
		letters := r.newSequence(numbers, r.items(of))
		letters.extent = of.(*sequence).extent
		return letters
	}
	return refuse("the method %s is not understood", name)
}

func (r *reader) indexIn(text string, v value) value {
	part, ok := textOf(v)
	if !ok || !strings.Contains(text, part) {
		return refuse("a letter is missing")
	}
	return number{r.Int(int64(strings.Index(text, part)))}
}

// places returns 0, 1 and so on.
func (r *reader) places(count int) (places []value) {
	for i := range int64(count) {
		places = append(places, number{r.Int(i)})
	}
	return places
}

// take removes the item at an index; or one that equals x, where the order of the rest is then no longer known.
func (r *reader) take(from value, byIndex bool, x value) value {
	s, items := r.edited(from)
	at := slices.IndexFunc(items, func(it item) bool { return it.value == x && r.isPlain(it) })
	if byIndex {
		at = r.locate(items, x)
	}
	if _, isNumber := x.(number); r.path != s.path || at < 0 || !byIndex && !isNumber {
		return refuse("a list cannot change here")
	}
	taken := items[at].value
	s.items = slices.Delete(items, at, at+1)
	if !byIndex {
		s.items, taken = loosened(s.items, anyOrder), none
	}
	return taken
}
