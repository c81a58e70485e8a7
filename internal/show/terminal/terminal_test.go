package terminal

import (
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLanguageFollowsTheStrongestVariable(t *testing.T) {
	t.Setenv("LC_ALL", "")
	t.Setenv("LC_MESSAGES", "zh_CN.UTF-8")
	t.Setenv("LANG", "en_US.UTF-8")
	if got := Language(); got != "zh_CN.UTF-8" {
		t.Errorf("Language() = %q", got)
	}
}

func TestProgressWaitsThenDrawsThenWipes(t *testing.T) {
	for lasting, want := range map[time.Duration]string{
		quietStart / 2:             `^$`,
		quietStart + redrawEvery/2: `work +24% \[=+>\.+\].*\r +\r$`,
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			stopped := make(chan struct{})
			time.AfterFunc(lasting, func() { close(stopped) })
			drawProgress(&screen, "work", func() float64 { return 0.25 }, stopped)
			if !regexp.MustCompile(want).MatchString(screen.String()) {
				t.Errorf("after %v the screen has %q, want %q", lasting, screen.String(), want)
			}
		})
	}
}

func TestNoProgressOffATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pipe strings.Builder
		stop := ShowProgress(&pipe, "work", func() float64 { return 0 })
		time.Sleep(time.Minute)
		stop()
		if pipe.Len() != 0 {
			t.Errorf("a pipe got %q", pipe.String())
		}
	})
}
