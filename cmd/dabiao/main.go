// Dabiao finds the law of a two-player game from its rules, and prints a solution for a judge.
//
// Run "dabiao --help" for its commands, or read docs/commands.md.
package main

import (
	"os"

	_ "github.com/dabiao/dabiao/cmd/dabiao/internal/quiet"
	"github.com/dabiao/dabiao/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
