package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// part is a regular expression, the definition of a variable as one, or the use of a variable.
type part struct {
	regex       string
	define, use string
	numeric     bool
	addend      int
}

type pattern []part

var (
	variableForm = regexp.MustCompile(`^(\$?[A-Za-z_]\w*)(?::(.*))?$`)
	numericForm  = regexp.MustCompile(`^(?:# *(\$?[A-Za-z_]\w*)|#? *@LINE) *(:|[-+] *\d+)? *$`)
)

func parsePattern(text string, line int) (pattern, error) {
	var p pattern
	for text != "" {
		var next part
		switch {
		case strings.HasPrefix(text, "{{"):
			end := strings.Index(text, "}}")
			if end < 0 {
				return nil, errors.New("'{{' has no '}}'")
			}
			next.regex, text = "(?:"+text[2:end]+")", text[end+2:]
		case strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
			end := variableEnd(text)
			if end < 0 {
				return nil, errors.New("'[[' has no ']]'")
			}
			var ok bool
			if next, ok = parseVariable(text[2:end], line); !ok {
				return nil, fmt.Errorf("%s is not a variable", text[:end+2])
			}
			text = text[end+2:]
		default:
			end := 1
			for end < len(text) && !strings.HasPrefix(text[end:], "{{") && !strings.HasPrefix(text[end:], "[[") {
				end++
			}
			next.regex, text = regexp.QuoteMeta(text[:end]), text[end:]
		}
		p = append(p, next)
	}
	return p, nil
}

// variableEnd finds the "]]" that closes text's "[[", passing over character classes.
func variableEnd(text string) int {
	for i, depth := 2, 0; i < len(text); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[i:], "]]"):
			return i
		case text[i] == '\\':
			i++
		case text[i] == '[':
			depth++
		case text[i] == ']':
			depth--
		}
	}
	return -1
}

func parseVariable(text string, line int) (part, bool) {
	const number = "[0-9]+"
	if text == "#" {
		return part{regex: number}, true
	}
	if m := variableForm.FindStringSubmatch(text); m != nil {
		if m[1] == text {
			return part{use: text}, true
		}
		return part{define: m[1], regex: m[2]}, true
	}
	m := numericForm.FindStringSubmatch(text)
	if m == nil {
		return part{}, false
	}
	if m[2] == ":" {
		return part{define: m[1], regex: number}, m[1] != ""
	}
	addend, _ := strconv.Atoi(strings.ReplaceAll(m[2], " ", ""))
	if m[1] == "" {
		return part{regex: strconv.Itoa(line + addend)}, true
	}
	return part{use: m[1], numeric: true, addend: addend}, true
}

// compile builds the expression. Go has no back references, so the use of a
// variable that the same pattern defines repeats its expression, and find
// compares the two groups.
func (p pattern) compile(variables map[string]string) (*regexp.Regexp, error) {
	var source strings.Builder
	local := map[string]string{}
	for i, part := range p {
		regex, isLocal := local[part.use]
		switch value, defined := variables[part.use]; {
		case part.define != "":
			local[part.define] = part.regex
			fmt.Fprintf(&source, "(?P<p%d>%s)", i, part.regex)
		case part.use == "":
			source.WriteString(part.regex)
		case isLocal && !part.numeric:
			fmt.Fprintf(&source, "(?P<p%d>%s)", i, regex)
		case !defined || isLocal:
			return nil, fmt.Errorf("no earlier line defines the variable %s", part.use)
		case part.numeric:
			n, err := strconv.Atoi(value)
			if err != nil {
				return nil, err
			}
			source.WriteString(strconv.Itoa(n + part.addend))
		default:
			source.WriteString(regexp.QuoteMeta(value))
		}
	}
	re, err := regexp.Compile("(?m)" + source.String())
	if err == nil {
		re.Longest()
	}
	return re, err
}

// find returns the first match within part of the input, and records the variables that it defines.
func (p pattern) find(input string, within span, variables map[string]string) (span, bool, error) {
	re, err := p.compile(variables)
	for err == nil && within.start <= within.end {
		text := input[within.start:within.end]
		m := re.FindStringSubmatchIndex(text)
		if m == nil {
			break
		}
		defined, agree := map[string]string{}, true
		for i, part := range p {
			group := re.SubexpIndex("p" + strconv.Itoa(i))
			if group < 0 {
				continue
			}
			if value := text[m[2*group]:m[2*group+1]]; part.define != "" {
				defined[part.define] = value
			} else {
				agree = agree && defined[part.use] == value
			}
		}
		if agree {
			for name, value := range defined {
				variables[name] = value
			}
			return span{within.start + m[0], within.start + m[1]}, true, nil
		}
		within.start += m[0] + 1
	}
	return span{}, false, err
}
