package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

type kind uint8

const (
	plain kind = iota
	next
	same
	empty
	not
	dag
	label
)

var suffixes = map[string]kind{"": plain, "-NEXT": next, "-SAME": same, "-EMPTY": empty, "-NOT": not, "-DAG": dag, "-LABEL": label}

type directive struct {
	where   string // "file:12: CHECK-NEXT"
	kind    kind
	count   int
	text    string
	pattern pattern
}

// parse returns the directives in a check file. RUN: and COM: hide the rest of their line.
func parse(name, text string, o *Options) ([]*directive, error) {
	prefixes := o.Prefixes
	if len(prefixes) == 0 {
		prefixes = []string{"CHECK"}
	}
	var quoted []string
	for _, p := range prefixes {
		quoted = append(quoted, regexp.QuoteMeta(p))
	}
	start := regexp.MustCompile(`(?:^|[^\w-])(?:RUN|COM|(` + strings.Join(quoted, "|") +
		`)(-NEXT|-SAME|-EMPTY|-NOT|-DAG|-LABEL|-COUNT-\d+|)(\{LITERAL\}|)):(.*)`)

	var directives []*directive
	used, anchored := map[string]bool{}, false
	for i, line := range strings.Split(text, "\n") {
		m := start.FindStringSubmatch(line)
		if m == nil || m[1] == "" {
			continue
		}
		d := &directive{where: fmt.Sprintf("%s:%d: %s%s", name, i+1, m[1], m[2]), kind: suffixes[m[2]], count: 1, text: m[4]}
		if count, ok := strings.CutPrefix(m[2], "-COUNT-"); ok {
			d.count, _ = strconv.Atoi(count)
		}
		if err := d.compile(i+1, m[3] != "", anchored, o); err != nil {
			return nil, fmt.Errorf("%s: %w", d.where, err)
		}
		used[m[1]], anchored = true, anchored || d.kind != not && d.kind != dag
		directives = append(directives, d)
	}
	for _, p := range prefixes {
		if !used[p] && (!o.AllowUnusedPrefixes || len(directives) == 0) {
			return nil, fmt.Errorf("%s has no %s line", name, p)
		}
	}
	return directives, nil
}

// compile checks a directive's form and makes its pattern. anchored says whether
// an earlier directive has matched a place in the input.
func (d *directive) compile(line int, literal, anchored bool, o *Options) (err error) {
	if !o.MatchFullLines || !o.StrictWhitespace {
		d.text = strings.Trim(d.text, " \t")
	}
	switch {
	case d.count == 0:
		return errors.New("the count must be at least 1")
	case d.kind == empty && d.text != "":
		return errors.New("takes no pattern")
	case d.kind != empty && d.text == "":
		return errors.New("the pattern is empty")
	case !anchored && (d.kind == next || d.kind == same || d.kind == empty):
		return errors.New("there is no earlier match to follow")
	case literal:
		d.pattern = pattern{{regex: regexp.QuoteMeta(d.text)}}
	default:
		d.pattern, err = parsePattern(d.text, line)
	}
	if o.MatchFullLines && d.kind != not {
		edge := " *"
		if o.StrictWhitespace {
			edge = ""
		}
		d.pattern = append(append(pattern{{regex: "^" + edge}}, d.pattern...), part{regex: edge + "$"})
	}
	return err
}
