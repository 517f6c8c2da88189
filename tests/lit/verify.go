package lit

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// message is a diagnostic that the compiler printed.
type message struct {
	file           string
	line           int
	severity, text string
}

// expectation is a comment such as: expected-error@+1 2 {{text}}
type expectation struct {
	message
	anywhere bool
	count    int
	pattern  *regexp.Regexp
}

var (
	messageForm     = regexp.MustCompile(`(?m)^(?:(\S.*?):(\d+):\d+: |hlslc: )?(?:fatal )?(error|warning|note): (.*?)\r?$`)
	expectationForm = regexp.MustCompile(`expected-(error|warning|note)(-re)?(?:@([-+]?\d+|\*(?::\*)?))? *(\d*) *\{\{((?:\{\{.*?\}\}|.)*?\}*)\}\}`)
	embeddedRegex   = regexp.MustCompile(`\{\{(.*?)\}\}`)
)

// verify runs the compiler and compares its diagnostics with the expected-error,
// expected-warning and expected-note comments in its input and in the files that
// the diagnostics name. An error or warning that none expects is a failure; a
// note is not.
func (p process) verify(args []string) error {
	var printed bytes.Buffer
	p.stdout, p.stderr = new(bytes.Buffer), &printed
	status := p.program(args)
	var messages []message
	var files []string
	for _, arg := range args {
		if filepath.Ext(arg) == ".hlsl" {
			files = append(files, p.path(arg))
		}
	}
	for _, m := range messageForm.FindAllStringSubmatch(printed.String(), -1) {
		line, _ := strconv.Atoi(m[2])
		messages = append(messages, message{p.path(m[1]), line, m[3], m[4]})
		files = append(files, p.path(m[1]))
	}
	failed := slices.ContainsFunc(messages, func(m message) bool { return m.severity == "error" })
	if isBroken(status) || failed != (status != nil) {
		return errors.Join(broken("the exit status does not match the diagnostics:\n%s", &printed), status)
	}

	var problems []error
	stated := false
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		text, _ := os.ReadFile(file) // #line can name a file that does not exist
		expected, err := readExpectations(file, string(text))
		problems = append(problems, err)
		stated = stated || len(expected) > 0 || bytes.Contains(text, []byte("expected-no-diagnostics"))
		for _, e := range expected {
			for range e.count {
				if i := slices.IndexFunc(messages, e.matches); i >= 0 {
					messages = slices.Delete(messages, i, i+1)
				} else {
					problems = append(problems, fmt.Errorf("expected but not seen: %s", e.message))
				}
			}
		}
	}
	for _, m := range messages {
		if m.severity != "note" {
			problems = append(problems, fmt.Errorf("seen but not expected: %s", m))
		}
	}
	if !stated {
		problems = append(problems, broken("-verify needs an expected-error, -warning, -note or -no-diagnostics comment"))
	}
	return errors.Join(problems...)
}

func (m message) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", filepath.Base(m.file), m.line, m.severity, m.text)
}

func (e *expectation) matches(m message) bool {
	return m.severity == e.severity && (e.anywhere || m.file == e.file && m.line == e.line) && e.pattern.MatchString(m.text)
}

func readExpectations(file, text string) ([]expectation, error) {
	var list []expectation
	for i, line := range strings.Split(text, "\n") {
		for _, m := range expectationForm.FindAllStringSubmatch(line, -1) {
			e := expectation{message: message{file, i + 1, m[1], m[5]}, anywhere: strings.HasPrefix(m[3], "*"), count: 1}
			if n, err := strconv.Atoi(m[3]); err == nil && strings.ContainsAny(m[3], "+-") {
				e.line += n
			} else if err == nil {
				e.line = n
			}
			if m[4] != "" {
				e.count, _ = strconv.Atoi(m[4])
			}
			source := e.text
			if m[2] != "" {
				source = embeddedRegex.ReplaceAllString(source, `\E(?:$1)\Q`)
			}
			var err error
			if e.pattern, err = regexp.Compile(`\Q` + source + `\E`); err != nil {
				return nil, broken("%s: %w", e.message, err)
			}
			list = append(list, e)
		}
	}
	return list, nil
}
