package features

import "slices"

// Operator returns the text of the operator or the view that makes f.
func (f *Feature) Operator() string { return f.op.text }

// Operators returns the text of each operator.
func Operators() (texts []string) {
	for _, op := range slices.Concat(folds, orders, maps, withNumber, joins, contrasts, []*operator{lookUp}) {
		texts = append(texts, op.text)
	}
	return texts
}
