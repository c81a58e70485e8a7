package rules

import (
	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// Source returns the text of the rules and what their top level made, for a proof to read. Neither may be changed.
func (g *ruleGame) Source() (*dialect.File, starlark.StringDict) { return g.File, g.globals }
