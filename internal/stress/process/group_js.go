package process

import (
	"errors"
	"os/exec"
)

func startGroup(*exec.Cmd) (stop func(), err error) {
	return func() {}, errors.New("a browser runs no other programs")
}
