//go:build slow

package cli

import (
	"path/filepath"
	"testing"
)

// TestBruteForces solves problems through the user's own C++ programs.
func TestBruteForces(t *testing.T) { runScripts(t, filepath.Join("testdata", "slow")) }
