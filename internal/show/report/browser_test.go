package report

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

const markup = `</script></pre><img src=x onerror=alert(1)> & 石子`

const twoPiles = `"""Two piles. ` + markup + `"""
position = numbers("a", "b", max = 1e9)
judge(win = "</pre><b>")
def moves(a, b):
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]
`

// A tab is a page open in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil || testing.Short() {
		t.Skip("needs chromium on PATH, and no -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancelTime := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, cancelBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, cancelTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { cancelTab(); cancelBrowser(); cancelTime() })
	return tab{t, ctx}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func get[T any](b tab, action chromedp.Action[T]) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.Fatal(err)
	}
	return value
}

func (b tab) expect(script, want string) {
	b.Helper()
	if got := get(b, chromedp.Evaluate[string]("String("+script+")")); got != want {
		b.Errorf("%s is %q, want %q", script, got, want)
	}
}

func writePage(t *testing.T, locale story.Locale) (url string) {
	g := load(t, twoPiles)
	figure := &story.Figure{
		Corner: `a\b`, ColHead: []string{"0", markup}, RowHead: []string{"0"},
		Cells: [][]story.Cell{{{Text: "0", Losing: true}, {Text: "1", Class: 1}}},
	}
	step := story.Step{Label: story.Say("Rules"), Lines: []story.Phrase{story.Say("%s", markup)}, Figure: figure}
	result := &solve.Result{
		Law:   &law.Law{Shape: g.Spec().Shape, Value: law.Apply(law.BitXor, law.Variable("a"), law.Variable("b"))},
		Grade: verify.Checked,
		Steps: []story.Step{step},
	}
	var page bytes.Buffer
	if err := Write(t.Context(), &page, g, result, locale); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, page.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

// With -artifacts, this keeps a screenshot at each width.
func TestPageInChromium(t *testing.T) {
	b := newTab(t)
	console := chromedp.Console(b.ctx)
	for width, locale := range map[int64]story.Locale{1280: story.English, 375: story.Chinese} {
		b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(writePage(t, locale)))
		b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		b.expect("document.querySelectorAll('img, b').length", "0")
		b.expect("document.querySelector('.doc').textContent", "Two piles. "+markup)
		b.expect("document.getElementById('rules').textContent", strings.TrimSpace(twoPiles))

		b.do(chromedp.Click(chromedp.CSS(`rect[data-tip^="a = 3, b = 5:"]`)))
		b.do(chromedp.Click(chromedp.CSS(`rect[data-tip^="a = 3, b = 6:"]`)))
		b.expect("document.getElementById('tip').textContent", "a = 3, b = 6: 5")

		b.do(chromedp.Click(chromedp.CSS(".copy")))
		get(b, chromedp.Poll[bool]("document.querySelector('.copy').textContent === words.copied"))

		b.playOut(":not(.winning)", words(locale)["lose"])
		b.playOut(".winning", words(locale)["win"])

		shot := filepath.Join(t.ArtifactDir(), fmt.Sprint(width, ".png"))
		if err := os.WriteFile(shot, get(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const last = "end of the test"
	b.expect("console.log('"+last+"')", "undefined")
	for message, err := range console {
		if err != nil || message.Text != last {
			t.Errorf("the console has %v, %v", message, err)
		}
		break
	}
}

// playOut starts a new game, and makes only moves of one kind.
func (b tab) playOut(kind, ending string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS("#again")))
	for get(b, chromedp.Evaluate[bool]("document.querySelector('#moves button') !== null")) {
		b.do(chromedp.Click(chromedp.CSS("#moves button" + kind)))
	}
	b.expect("document.getElementById('status').textContent", ending)
}
