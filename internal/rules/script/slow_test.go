//go:build slow

package script

import "testing"

func TestRecursionAMillionDeep(t *testing.T) { recurse(t, "1000000") }
