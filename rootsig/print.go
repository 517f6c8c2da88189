package rootsig

import (
	"math"
	"strconv"
	"strings"
)

// String returns the signature as canonical source text: one root element a
// line, parameters in a fixed order, and defaults left out.
func (s *Signature) String() string {
	lines := make([]string, len(s.Elements))
	for i := range s.Elements {
		lines[i] = s.Elements[i].String()
	}
	return strings.Join(lines, ",\n")
}

// String returns the element as canonical source text.
func (e *Element) String() string {
	var items []string
	for i := range e.Clauses {
		items = append(items, e.Clauses[i].String())
	}
	defaults := NewElement(e.Kind, e.Class)
	for _, p := range kinds[e.Kind].text {
		value := e.get(p)
		switch {
		case p == pRegister:
			items = append(items, registerText(e.Class, value))
		case p == pRootFlags:
			items = append(items, valueText(p, value))
		case p.required(), value != defaults.get(p), p.optionalFlags() && e.HasFlags, len(items) == 0:
			items = append(items, params[p].name+" = "+valueText(p, value))
		}
	}
	return e.Name() + "(" + strings.Join(items, ", ") + ")"
}

func valueText(p param, value uint32) string {
	switch k, ok := p.keywordFor(value); {
	case ok:
		return k.Name
	case params[p].typ == flagsValue && value != 0:
		return flagNames(p, value, func(k Keyword) string { return k.Name })
	case params[p].typ == floatValue:
		return floatText(math.Float32frombits(value))
	}
	return decimal(value)
}

// floatText returns the shortest text that reads back as f. The language has no
// infinity, and the largest float samples in the same way.
func floatText(f float32) string {
	if math.Abs(float64(f)) >= math.MaxFloat32 {
		return strconv.FormatFloat(math.Copysign(3.402823466e+38, float64(f)), 'g', -1, 64)
	}
	text := strconv.FormatFloat(float64(f), 'g', -1, 32)
	if double, _ := strconv.ParseFloat(text, 64); float32(double) != f {
		return strconv.FormatFloat(float64(f), 'g', -1, 64)
	}
	return text
}

func flagNames(p param, flags uint32, name func(Keyword) string) string {
	var set []string
	for _, k := range params[p].keywords {
		if flags&k.Value != 0 {
			set, flags = append(set, name(k)), flags&^k.Value
		}
	}
	if flags != 0 {
		set = append(set, hex(flags))
	}
	return strings.Join(set, " | ")
}

func hex(n uint32) string { return "0x" + strconv.FormatUint(uint64(n), 16) }

// Dump returns the elements as Clang's -ast-dump prints them: a flat list with
// every default, in which a table follows its clauses.
func (s *Signature) Dump() string {
	var list []string
	for i := range s.Elements {
		e := &s.Elements[i]
		for j := range e.Clauses {
			list = append(list, e.Clauses[j].dump(s.Version))
		}
		list = append(list, e.dump(s.Version))
	}
	return "RootElements{" + strings.Join(list, ", ") + "}"
}

func (e *Element) dump(v Version) string {
	var items []string
	if e.Kind == Table {
		items = append(items, "numClauses = "+decimal(len(e.Clauses)))
	}
	for _, p := range kinds[e.Kind].text {
		switch value := e.effective(p, v); p {
		case pRegister:
			items = append(items, registerText(e.Class, value))
		case pRootFlags:
			items = append(items, dumpValue(p, value))
		default:
			items = append(items, params[p].name+" = "+dumpValue(p, value))
		}
	}
	return e.llvmName() + "(" + strings.Join(items, ", ") + ")"
}

// llvmName returns the element's name in the dump and in metadata.
func (e *Element) llvmName() string {
	if e.Kind == Descriptor {
		return "Root" + e.Name()
	}
	return e.Name()
}

func dumpValue(p param, value uint32) string {
	name := func(k Keyword) string { return camelCase(strings.TrimPrefix(k.Name, params[p].prefix)) }
	switch k, ok := p.keywordFor(value); {
	case p == pOffset && value == Append:
		return "DescriptorTableOffsetAppend"
	case params[p].typ == flagsValue && value == 0:
		return "None"
	case params[p].typ == flagsValue:
		return flagNames(p, value, name)
	case params[p].typ == floatValue:
		return strconv.FormatFloat(float64(math.Float32frombits(value)), 'e', 6, 64)
	case ok:
		return name(k)
	}
	return decimal(value)
}

func camelCase(keyword string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(keyword, "_") {
		if _, isClass := open(clauseOpeners, word); !isClass || len(word) > len("CBV") {
			word = word[:1] + strings.ToLower(word[1:])
		}
		out.WriteString(word)
	}
	return out.String()
}
