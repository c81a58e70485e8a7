package cli

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

var (
	// typed matches what stays in Latin letters: commands, the left column of help, and quoted or bracketed code.
	typed   = regexp.MustCompile(`(?m)^  (\S*/brute|dabiao) .*$|^ +\S.*?  +|"[^"]*"|\[.*\]|(dabiao|check|def) \S+|x and x`)
	english = regexp.MustCompile(`\b[A-Za-z]{2,} [a-z]{2,}\b`)
)

func TestHelpInChinese(t *testing.T) {
	lines := []string{"--help", "help solve"}
	for _, cmd := range new(app).rootCommand().Commands() {
		lines = append(lines, cmd.Name()+" --help")
	}
	for _, line := range lines {
		help := outputOf(t, "", strings.Fields(line+" --locale=zh")...)
		if found := english.FindAllString(typed.ReplaceAllString(help, ""), -1); found != nil || !strings.Contains(help, "用法：") {
			t.Errorf("%s says %q in\n%s", line, found, help)
		}
	}
}

// Each kind of message, put together as the command does that. Package story checks that none lacks its translation.
func TestErrorsInChinese(t *testing.T) {
	const game, problem = "position = numbers('n')\ndef moves(n):\n    return ", "n = read_int(1, 9)\n"
	t.Chdir(t.TempDir())
	for _, c := range []struct{ line, file, input, want string }{
		{"slove", "", "", "是不是想用：\n\tsolve"},
		{"solve nim --tme 1", "", "", "没有 --tme 这个选项；详见 dabiao solve --help"},
		{"solve nim --time x", "", "", "请写一段时间"},
		{"solve", "", "", "需要一个博弈"},
		{"solve b.star", "", "", "没有这个文件"},
		{"solve nim --sample 1.in", "", "", "只用于题目文件"},
		{"solve bash --set j=1", "", "", "现有的是 k"},
		{"guess b.txt", "", "", "无法读取 b.txt：没有这个文件或文件夹"},
		{"guess --at 1,2", "", "1 2 3 4 5 6", "文件的读法是"},
		{"table wythoff --size 1e9", "", "", "约 1e+18 个局面"},
		{"table wythoff --size x", "", "", "给 a, b 各写一个"},
		{"ask wythoff 1", "", "", "局面应是 2 个数（a b）"},
		{"ask nim", "", "3 1 2", "标准输入：第 1 行：输入提前结束，只有 1 组数据"},
		{"ask take_up_to_k", "", "1 3 2 5 0 7", "第 1 组数据：a[1] 是 0，而它必须在 1 到 1000000000 之间（见文件第 6 行）"},
		{"ask a.star 3", game + "[n / 2]", "", "是浮点数；整除请写 //（发生在 moves(3) 中）"},
		{"ask a.star 3", game + "[n - 1", "", "语法错误"},
		{"ask a.star 3", game + "[n，1]", "", "a.star:3: “，”是全角标点"},
		{"ask a.star 3", game + "[[1][n]]", "", "下标 3 越界"},
		{"ask a.star 3", game + "[len(n)]", "", "int 没有长度"},
		{"ask a.star 3", game + "[x for x in n]", "", "int 不能遍历"},
		{"ask a.star 3", problem + "if n > 1\n    print(n)", "", "a.star:2: 语法错误：应为 ':'，却是 换行"},
		{"ask a.star 3", problem + "print(sortd(n))", "", "sortd 未定义（是不是想写"},
		{"ask a.star 3", problem + "print(n % 0)", "", "对 0 取模"},
		{"ask a.star 3", problem + "print({}[n])", "", "dict 中没有键 3"},
		{"ask a.star 3", problem + "print(n + 'a')", "", "不能计算 int + string"},
		{"ask a.star 3", problem + "a, b = [n]\nprint(a)", "", "解包时值太少"},
		{"ask a.star 3", problem + "def f(a, b): return a\nprint(f(n))", "", "函数 f 缺少参数 b"},
		{"ask a.star 3", problem + "print(range('a'))", "", "应为 int，却是 string"},
		{"ask a.star 3", problem + "print(max([]))", "", "参数是空序列"},
		{"ask a.star 3", "n = read_int(1)\nprint(n)", "", "缺少 max"},
	} {
		if err := os.WriteFile("a.star", []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr strings.Builder
		Main(strings.Fields(c.line+" --locale zh"), strings.NewReader(c.input), &stdout, &stderr)
		if got := stderr.String(); !strings.Contains(got, c.want) || english.MatchString(typed.ReplaceAllString(got, "")) {
			t.Errorf("%s, on %q, says\n%swant %s", c.line, c.file, got, c.want)
		}
	}
}

func TestTemplatesDifferOnlyInTheirWords(t *testing.T) {
	words := regexp.MustCompile(`(?m)""".*"""|#.*`)
	names, _ := fs.Glob(templates, "templates/*.star")
	for _, name := range names {
		inEnglish, _ := templates.ReadFile(name)
		inChinese, _ := templates.ReadFile(strings.Replace(name, "/", "/zh-CN/", 1))
		if want, got := words.ReplaceAllString(string(inEnglish), ""), words.ReplaceAllString(string(inChinese), ""); got != want {
			t.Errorf("in Chinese, %s is\n%s\nwant\n%s", name, got, want)
		}
	}
}
