package containeryaml

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// mapper ties the keys of one YAML mapping to Go variables. The same calls write
// a mapping or read one, so each format is described once.
type mapper struct {
	*session
	// When reading: the mapping, and which of its keys have been asked for.
	node  *yaml.Node
	asked []bool
	// When writing: the indentation, and whether the next key starts a list item.
	indent int
	item   bool
}

// session is the state that all mappers of a document share.
type session struct {
	reading bool
	// exact writes floats with all the digits that they need.
	exact bool
	out   []byte
	part  string // the one that is being read
	err   error  // the first
}

func (s *session) failf(node *yaml.Node, format string, args ...any) {
	if s.err != nil {
		return
	}
	place := fmt.Sprintf("line %d", node.Line)
	if s.part != "" {
		place = fmt.Sprintf("%s part, %s", s.part, place)
	}
	s.err = fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

// find returns the value of a key, or nil.
func (m *mapper) find(key string) *yaml.Node {
	for i := range m.asked {
		if m.node.Content[2*i].Value == key {
			m.asked[i] = true
			return m.node.Content[2*i+1]
		}
	}
	return nil
}

// optional reports whether a key is there. When writing, that is the caller's choice.
func (m *mapper) optional(key string, write bool) bool {
	if m.reading {
		return m.find(key) != nil
	}
	return write
}

// need returns the value of a key that must be there, or nil after an error.
func (m *mapper) need(key string, kind yaml.Kind) *yaml.Node {
	value := m.find(key)
	if value == nil {
		m.failf(m.node, "the key %s is missing", key)
		return nil
	}
	return m.expect(value, kind)
}

func (s *session) expect(node *yaml.Node, kind yaml.Kind) *yaml.Node {
	if node.Kind == kind {
		return node
	}
	switch kind {
	case yaml.MappingNode:
		s.failf(node, "expected a mapping")
	case yaml.SequenceNode:
		s.failf(node, "expected a list")
	default:
		s.failf(node, "expected a single value")
	}
	return nil
}

// writeKey starts a line with a key. A value on that line starts in LLVM's column.
func (m *mapper) writeKey(key string, value bool) {
	const spaces = "                                "
	m.out = append(m.out, spaces[:m.indent]...)
	if m.item {
		m.out[len(m.out)-2], m.item = '-', false
	}
	m.out = append(append(m.out, key...), ':')
	if value {
		m.out = append(m.out, spaces[:max(16-len(key), 1)]...)
	} else {
		m.out = append(m.out, '\n')
	}
}

// scalar maps a key to a single value, given its text and a function that takes
// text in. That function reports whether the text is a legal value.
func (m *mapper) scalar(key, text string, set func(text string) bool) {
	if !m.reading {
		m.writeKey(key, true)
		m.out = append(append(m.out, text...), '\n')
	} else if node := m.need(key, yaml.ScalarNode); node != nil && !set(node.Value) {
		m.failf(node, "%q is not a legal value of %s", node.Value, key)
	}
}

type unsigned interface{ ~uint8 | ~uint16 | ~uint32 }

func parse[T unsigned](text string, into *T) bool {
	n, err := strconv.ParseUint(text, 0, 32)
	*into = T(n)
	return err == nil && uint64(*into) == n
}

// base is a way to write numbers.
type base int

const (
	decimal base = 10
	hex     base = 16
)

func (b base) appendTo(out []byte, n uint32) []byte {
	if b == decimal {
		return strconv.AppendUint(out, uint64(n), 10)
	}
	start := len(out) + 2
	out = strconv.AppendUint(append(out, "0x"...), uint64(n), 16)
	for i, digit := range out[start:] {
		if digit >= 'a' {
			out[start+i] -= 'a' - 'A'
		}
	}
	return out
}

func number[T unsigned](m *mapper, key string, value *T) { numberIn(m, key, value, decimal, ^T(0)) }

func numberIn[T unsigned](m *mapper, key string, value *T, b base, limit T) {
	m.scalar(key, string(b.appendTo(nil, uint32(*value))), func(text string) bool { return parse(text, value) && *value <= limit })
}

// optionalNumber maps a key that is always written, and reports whether it is there.
func optionalNumber[T unsigned](m *mapper, key string, value *T) bool {
	present := m.optional(key, true)
	if present {
		number(m, key, value)
	}
	return present
}

// maxNamed is above every value that an enumeration has a name for.
const maxNamed = 0x200

// enum maps a key to a value that name spells. Name gives a number, or "", for a
// value that has no name.
func enum[T unsigned](m *mapper, key string, value *T, name func(T) string) {
	text := name(*value)
	if text == "" {
		text = strconv.Itoa(int(*value))
	}
	m.scalar(key, text, func(text string) bool {
		for n := range maxNamed {
			if text != "" && name(T(n)) == text {
				*value = T(n)
				return true
			}
		}
		return parse(text, value)
	})
}

// names returns the spelling of values that count up from first.
func names[T unsigned](first T, list ...string) func(T) string {
	return func(value T) string {
		if value < first || uint64(value-first) >= uint64(len(list)) {
			return ""
		}
		return list[value-first]
	}
}

func (m *mapper) boolean(key string, value *bool) {
	m.scalar(key, strconv.FormatBool(*value), func(text string) bool {
		*value = strings.EqualFold(text, "true")
		return *value || strings.EqualFold(text, "false")
	})
}

// flag maps a key to one bit of a set. An absent key is false, and unless always
// is set a false one is not written.
func flag[T ~uint32 | ~uint64](m *mapper, key string, set *T, bit T, always bool) {
	if value := *set&bit != 0; m.optional(key, value || always) {
		if m.boolean(key, &value); value {
			*set |= bit
		}
	}
}

func (m *mapper) float(key string, value *float32) {
	digits := 6
	if m.exact {
		digits = -1
	}
	m.scalar(key, strconv.FormatFloat(float64(*value), 'g', digits, 32), func(text string) bool {
		x, err := strconv.ParseFloat(text, 32)
		*value = float32(x)
		if text == "3.40282e+38" { // the largest float, in six digits
			*value = math.MaxFloat32
		}
		return err == nil
	})
}

func (m *mapper) text(key string, value *string) {
	m.scalar(key, quoted(*value), func(text string) bool {
		*value = text
		return !strings.Contains(text, "\x00")
	})
}

// quoted returns text in a form that every YAML reader takes for that string.
func quoted(text string) string {
	plain := !slices.Contains([]string{"", "true", "false", "null", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(text))
	for i, c := range []byte(text) {
		plain = plain && (c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' || i > 0 && c >= '0' && c <= '9')
	}
	switch {
	case plain:
		return text
	case text == "":
		return "''"
	}
	return strconv.QuoteToASCII(text)
}

// numbers maps a key to a list of numbers.
func numbers[T unsigned](m *mapper, key string, values *[]T, b base) {
	if m.reading {
		*values = readNumbers[T](m.session, m.need(key, yaml.SequenceNode))
		return
	}
	m.writeKey(key, true)
	writeNumbers(m, *values, b)
}

func readNumbers[T unsigned](s *session, list *yaml.Node) []T {
	if list == nil || len(list.Content) == 0 {
		return nil
	}
	values := make([]T, len(list.Content))
	for i, item := range list.Content {
		if item.Kind != yaml.ScalarNode || !parse(item.Value, &values[i]) {
			s.failf(item, "expected a number up to %d", ^T(0))
		}
	}
	return values
}

func writeNumbers[T unsigned](m *mapper, values []T, b base) {
	const perLine = 16
	m.out = append(m.out, "[ "...)
	for i, value := range values {
		switch {
		case i == 0:
		case i%perLine == 0:
			m.out = append(append(m.out, ",\n"...), strings.Repeat(" ", m.indent+19)...)
		default:
			m.out = append(m.out, ", "...)
		}
		m.out = b.appendTo(m.out, uint32(value))
	}
	m.out = append(m.out, " ]\n"...)
}

// fixedBytes maps a key to a list of at most len(bytes) bytes.
func (m *mapper) fixedBytes(key string, bytes []byte, b base) {
	list := bytes
	if numbers(m, key, &list, b); len(list) > len(bytes) {
		m.failf(m.find(key), "%s has %d numbers, and room for %d", key, len(list), len(bytes))
	}
	copy(bytes, list)
}

// streams maps a key to a list of numbers for each of the four streams.
func (m *mapper) streams(key string, lists *[4][]uint32) {
	if !m.reading {
		m.writeKey(key, false)
		for _, list := range lists {
			m.out = append(append(m.out, strings.Repeat(" ", m.indent+2)...), "- "...)
			writeNumbers(m, list, hex)
		}
		return
	}
	if node := m.need(key, yaml.SequenceNode); node != nil && len(node.Content) > len(lists) {
		m.failf(node, "%s has more than %d streams", key, len(lists))
	} else if node != nil {
		for i, list := range node.Content {
			lists[i] = readNumbers[uint32](m.session, m.expect(list, yaml.SequenceNode))
		}
	}
}

// mapping maps a key to the mapping that describe describes.
func (m *mapper) mapping(key string, describe func(*mapper)) {
	if m.reading {
		m.read(m.need(key, yaml.MappingNode), describe)
		return
	}
	m.writeKey(key, false)
	describe(&mapper{session: m.session, indent: m.indent + 2})
}

// read reads a mapping, unless it is nil, and refuses keys that describe does not know.
func (s *session) read(node *yaml.Node, describe func(*mapper)) {
	if node == nil || s.err != nil {
		return
	}
	m := mapper{session: s, node: node, asked: make([]bool, len(node.Content)/2)}
	describe(&m)
	if i := slices.Index(m.asked, false); i >= 0 {
		s.failf(node.Content[2*i], "unknown or repeated key %q", node.Content[2*i].Value)
	}
}

// list maps a key to a list of mappings.
func list[T any](m *mapper, key string, items *[]T, describe func(*mapper, *T)) {
	if m.reading {
		if node := m.need(key, yaml.SequenceNode); node != nil {
			*items = make([]T, len(node.Content))
			for i, item := range node.Content {
				m.read(m.expect(item, yaml.MappingNode), func(m *mapper) { describe(m, &(*items)[i]) })
			}
		}
		return
	}
	if m.writeKey(key, len(*items) == 0); len(*items) == 0 {
		m.out = append(m.out, "[]\n"...)
	}
	for i := range *items {
		describe(&mapper{session: m.session, indent: m.indent + 4, item: true}, &(*items)[i])
	}
}
