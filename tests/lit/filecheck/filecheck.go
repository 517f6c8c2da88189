// Package filecheck matches text against the CHECK lines of a test, as LLVM's
// FileCheck does.
//
// It has CHECK with -NEXT, -SAME, -EMPTY, -NOT, -DAG, -LABEL and -COUNT-n, the
// {LITERAL} modifier, {{regex}}, [[VAR:regex]], [[VAR]], [[@LINE+n]] and the
// numeric forms [[#]], [[#VAR:]] and [[#VAR+n]]. Regular expressions are Go's,
// with the longest match preferred.
package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Options are FileCheck's flags.
type Options struct {
	// Prefixes is CHECK if empty.
	Prefixes            []string
	Variables           map[string]string
	ImplicitNot         []string
	MatchFullLines      bool
	StrictWhitespace    bool
	AllowEmpty          bool
	AllowUnusedPrefixes bool
}

var blanks = regexp.MustCompile(`[ \t]+`)

func (o *Options) canonical(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if o.StrictWhitespace {
		return text
	}
	return blanks.ReplaceAllString(text, " ")
}

// Check matches input against the directives in checks, which is the text of
// the file called name. The error shows the directive and the nearest miss.
func Check(name, checks, input string, o Options) error {
	directives, err := parse(name, o.canonical(checks), &o)
	if err != nil {
		return err
	}
	if input == "" && !o.AllowEmpty {
		return errors.New("the input is empty")
	}
	m := matcher{input: o.canonical(input), variables: map[string]string{}}
	maps.Copy(m.variables, o.Variables)
	for _, text := range o.ImplicitNot {
		d := &directive{where: "--implicit-check-not", kind: not, text: text}
		if d.pattern, err = parsePattern(text, 0); err != nil {
			return err
		}
		m.implicit = append(m.implicit, d)
	}

	// Labels are found first, and cut the input into blocks that are checked apart.
	for start := 0; ; {
		n := slices.IndexFunc(directives, func(d *directive) bool { return d.kind == label })
		if n < 0 {
			return m.block(directives, span{start, len(m.input)}, true)
		}
		found, err := m.require(directives[n], span{start, len(m.input)})
		if err != nil {
			return err
		}
		if err := m.block(directives[:n+1], span{start, found.end}, false); err != nil {
			return err
		}
		directives, start = directives[n+1:], found.end
	}
}

type span struct{ start, end int }

type matcher struct {
	input     string
	variables map[string]string
	implicit  []*directive
}

func (m *matcher) block(directives []*directive, rest span, last bool) error {
	nots := slices.Clone(m.implicit)
	for len(directives) > 0 {
		d, taken := directives[0], 1
		var found span
		var err error
		switch d.kind {
		case not:
			nots, directives = append(nots, d), directives[1:]
			continue
		case dag:
			for taken < len(directives) && directives[taken].kind == dag {
				taken++
			}
			found, err = m.unordered(directives[:taken], rest)
		default:
			found, err = m.ordered(d, rest)
		}
		if err == nil {
			err = m.forbid(nots, span{rest.start, found.start})
		}
		if err != nil {
			return err
		}
		nots, directives, rest.start = slices.Clone(m.implicit), directives[taken:], found.end
	}
	if !last {
		return nil
	}
	return m.forbid(nots, rest)
}

func (m *matcher) ordered(d *directive, rest span) (span, error) {
	if d.kind == empty {
		_, after, ok := strings.Cut(m.input[rest.start:rest.end], "\n")
		at := rest.end - len(after)
		if !ok || after != "" && after[0] != '\n' {
			return span{}, m.failure(d, "the next line is not empty", at)
		}
		return span{at, at}, nil
	}
	whole, err := m.require(d, rest)
	for i := 1; i < d.count && err == nil; i++ {
		var found span
		found, err = m.require(d, span{whole.end, rest.end})
		whole.end = found.end
	}
	if err != nil {
		return span{}, err
	}
	switch lines := strings.Count(m.input[rest.start:whole.start], "\n"); {
	case d.kind == next && lines != 1:
		return span{}, m.failure(d, "the match is not on the line after the previous one", rest.start)
	case d.kind == same && lines != 0:
		return span{}, m.failure(d, "the match is not on the same line as the previous one", rest.start)
	}
	return whole, nil
}

// unordered matches a group of DAG directives, no two on the same text, and
// returns the stretch that holds them all.
func (m *matcher) unordered(group []*directive, rest span) (span, error) {
	var taken []span
	whole := span{rest.end, rest.start}
	for _, d := range group {
		for within := rest; ; {
			found, err := m.require(d, within)
			if err != nil {
				return span{}, err
			}
			i := slices.IndexFunc(taken, func(s span) bool { return s.start < found.end && found.start < s.end })
			if i < 0 {
				taken = append(taken, found)
				whole = span{min(whole.start, found.start), max(whole.end, found.end)}
				break
			}
			within.start = taken[i].end
		}
	}
	return whole, nil
}

func (m *matcher) forbid(nots []*directive, within span) error {
	for _, d := range nots {
		found, ok, err := d.pattern.find(m.input, within, m.variables)
		if err != nil {
			return fmt.Errorf("%s: %w", d.where, err)
		}
		if ok {
			return m.failure(d, "found what is excluded", found.start)
		}
	}
	return nil
}

func (m *matcher) require(d *directive, within span) (span, error) {
	found, ok, err := d.pattern.find(m.input, within, m.variables)
	if err != nil {
		return span{}, fmt.Errorf("%s: %w", d.where, err)
	}
	if !ok {
		reason := fmt.Sprintf("no match from line %d of the input; the nearest miss is marked", m.lineOf(within.start))
		return span{}, m.failure(d, reason, m.nearest(d, within))
	}
	return found, nil
}

func (m *matcher) lineOf(offset int) int { return 1 + strings.Count(m.input[:offset], "\n") }

// nearest returns the start of the line that shares most three-byte runs with the pattern.
func (m *matcher) nearest(d *directive, within span) int {
	best, bestScore, at := within.start, 0, within.start
	for line := range strings.Lines(m.input[within.start:within.end]) {
		score := 0
		for i := 0; i+3 <= len(d.text); i++ {
			if strings.Contains(line, d.text[i:i+3]) {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = at, score
		}
		at += len(line)
	}
	return best
}

// contextLines is how much of the input a failure shows on each side.
const contextLines = 4

func (m *matcher) failure(d *directive, reason string, at int) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n%s", d.where, d.text, reason)
	lines, marked := strings.Split(m.input, "\n"), m.lineOf(at)
	for n := max(1, marked-contextLines); n <= min(len(lines), marked+contextLines); n++ {
		mark := ' '
		if n == marked {
			mark = '>'
		}
		fmt.Fprintf(&out, "\n%c %4d | %s", mark, n, lines[n-1])
	}
	return errors.New(out.String())
}
