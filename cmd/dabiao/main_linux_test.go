package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The test binary initialises the same packages as the command.
func TestACapOnAddressSpacePrintsNothing(t *testing.T) {
	output, err := exec.Command("sh", "-c", `ulimit -v 4000000; exec "$0" -test.list=^$`, os.Args[0]).CombinedOutput()
	if err != nil || strings.Contains(string(output), "address space") {
		t.Errorf("got %q, %v", output, err)
	}
}
