package report

import (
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

func twoPilesPage(t *testing.T, locale story.Locale) string {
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
	return pageOf(t, g, result, locale)
}

func (b tab) open(page string) {
	path := filepath.Join(b.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate("file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")))
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

const (
	statusText = "document.getElementById('status').textContent"
	boardShown = "document.getElementById('position').textContent"
	movesMade  = "document.querySelectorAll('#history li').length"
)

// With -artifacts, this keeps a screenshot at each width.
func TestPageInChromium(t *testing.T) {
	b := newTab(t)
	console := chromedp.Console(b.ctx)
	for _, c := range []struct {
		width        int64
		locale       story.Locale
		picture, tip string
	}{
		{1280, story.English, ".wide", "a = 3, b = 11: 8"},
		{390, story.Chinese, ".narrow", "a = 3, b = 11：8"},
	} {
		b.do(chromedp.EmulateViewport(c.width, 800))
		b.open(twoPilesPage(t, c.locale))
		b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		b.expect("document.querySelectorAll('img, b').length", "0")
		b.expect("document.querySelector('.doc').textContent", "Two piles. "+markup)
		b.expect("document.getElementById('rules').textContent", strings.TrimSpace(twoPiles))

		b.expect("document.querySelector('"+c.picture+" svg').getScreenCTM().a", "1") // so labels keep their size
		b.click(c.picture + ` rect[data-tip^="a = 3, b = 11"]`)
		b.expect("document.getElementById('tip').textContent", c.tip)
		b.tipsStayInTheWindow()

		b.click(".copy")
		get(b, chromedp.Poll[bool]("(b => b.textContent === b.dataset.copied)(document.querySelector('.copy'))"))

		b.playOut(":not(.winning)", words(c.locale)["lose"])
		b.playOut(".winning", words(c.locale)["win"])

		shot := filepath.Join(t.ArtifactDir(), fmt.Sprint(c.width, ".png"))
		if err := os.WriteFile(shot, get(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	b.movesOnceAndBack()
	b.listAgreesWithTheBoard()
	b.announcesDraws()

	const last = "end of the test"
	b.expect("console.log('"+last+"')", "undefined")
	for message, err := range console {
		if err != nil || message.Text != last {
			t.Errorf("the console has %v, %v", message, err)
		}
		break
	}
}

// tipsStayInTheWindow points at the longest tip from each corner.
func (b tab) tipsStayInTheWindow() {
	b.expect(`[[0, 0], [innerWidth, 0], [0, innerHeight], [innerWidth, innerHeight]].every(([clientX, clientY]) => {
		document.querySelectorAll('td')[1].dispatchEvent(new PointerEvent('pointermove', {clientX, clientY, bubbles: true}));
		const box = document.getElementById('tip').getBoundingClientRect();
		return box.width > 0 && box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
	})`, "true")
}

// playOut starts a new game, and makes only moves of one kind.
func (b tab) playOut(kind, ending string) {
	b.Helper()
	b.click("#again")
	for get(b, chromedp.Evaluate[bool]("document.querySelector('#moves button') !== null")) {
		b.click("#moves button" + kind)
	}
	b.expect(statusText, ending)
	b.expect("document.activeElement.id", "again")
}

func (b tab) movesOnceAndBack() {
	b.click("#again")
	before := get(b, chromedp.Evaluate[string](boardShown))
	b.click("#moves button:last-child")
	b.expect("document.activeElement.parentNode.id", "moves")
	b.expect("document.activeElement.dispatchEvent(new MouseEvent('click', {detail: 2, bubbles: true}))", "true")
	b.expect(movesMade, "2")
	b.click("#undo")
	b.expect(movesMade, "0")
	b.expect(boardShown, before)
	b.expect("document.activeElement.parentNode.id", "moves")
}

func (b tab) listAgreesWithTheBoard() {
	const list = "document.getElementById('start')"
	b.expect("("+list+".selectedIndex = 0, "+list+".dispatchEvent(new Event('change')))", "true")
	b.expect(boardShown, "a = 0, b = 1")
	b.do(chromedp.Navigate("about:blank"))
	b.expect("history.back()", "undefined")
	for { // while the page is on its way back, there may be nothing to ask
		if back, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("document.readyState === 'complete' && !!"+list)); back || b.ctx.Err() != nil {
			break
		}
	}
	b.expect(list+".selectedOptions[0].text === "+boardShown, "true")
}

func (b tab) announcesDraws() {
	b.open(pageOf(b.T, load(b.T, "position = numbers('n', max = 1)\ndef moves(n): return [1 - n]"), &solve.Result{}, story.English))
	b.expect(statusText, words(story.English)["yourMoveInDraw"])
	b.playOut("", words(story.English)["repeated"])
}
