package lit

import (
	"errors"
	"fmt"
	"go/build/constraint"
	"os"
	"regexp"
	"strings"
)

// script is a test's directives, settled for the features that are present.
type script struct {
	runs          []runLine
	unsupported   string
	expectFailure bool
}

type runLine struct {
	number int
	text   string
}

var (
	directiveForm   = regexp.MustCompile(`(?:^|[^\w-])(RUN|REQUIRES|UNSUPPORTED|XFAIL):(.*)`)
	conditionalForm = regexp.MustCompile(`%if\s(.*?)%\{(.*?)%\}(?:\s*%else\s*%\{(.*?)%\})?`)
)

// featureSet says whether a feature is present. It fails on a name that it does not know.
type featureSet func(name string) (bool, error)

func readScript(path string, has featureSet) (*script, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var s script
	continued := false
	for i, line := range strings.Split(string(data), "\n") {
		m := directiveForm.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		text := strings.TrimSpace(m[2])
		if m[1] != "RUN" {
			if err := s.condition(m[1], text, has); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
			continue
		}
		if !continued {
			s.runs = append(s.runs, runLine{number: i + 1})
		}
		text, continued = strings.CutSuffix(text, `\`)
		s.runs[len(s.runs)-1].text += " " + text
	}
	if len(s.runs) == 0 || continued {
		return nil, fmt.Errorf("%s: a RUN line is missing", path)
	}
	for i := range s.runs {
		s.runs[i].text = conditionalForm.ReplaceAllStringFunc(s.runs[i].text, func(text string) string {
			m := conditionalForm.FindStringSubmatch(text)
			holds, failure := evaluate(m[1], has)
			if err = errors.Join(err, failure); holds {
				return m[2]
			}
			return m[3]
		})
	}
	return &s, err
}

func (s *script) condition(directive, list string, has featureSet) error {
	for expression := range strings.SplitSeq(list, ",") {
		holds, err := evaluate(expression, has)
		switch {
		case err != nil:
			return err
		case directive == "XFAIL":
			s.expectFailure = s.expectFailure || holds
		case holds != (directive == "REQUIRES"):
			s.unsupported = directive + ": " + strings.TrimSpace(expression)
		}
	}
	return nil
}

// evaluate reads "*", or features joined by !, && and ||. That is the grammar of
// Go's build constraints, but for the '-' in names.
func evaluate(expression string, has featureSet) (bool, error) {
	if strings.TrimSpace(expression) == "*" {
		return true, nil
	}
	parsed, err := constraint.Parse("//go:build " + strings.ReplaceAll(expression, "-", "."))
	if err != nil {
		return false, fmt.Errorf("%q: %w", expression, err)
	}
	holds := parsed.Eval(func(name string) bool {
		present, failure := has(strings.ReplaceAll(name, ".", "-"))
		err = errors.Join(err, failure)
		return present
	})
	return holds, err
}
