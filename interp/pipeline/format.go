package pipeline

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hlslc/hlslc/interp/scalar"
)

// Format is the type and notation of a buffer's numbers.
type Format uint8

type notation uint8

const (
	hexadecimal notation = iota
	unsigned
	signed
	decimal
)

var formats = [...]struct {
	name     string
	kind     scalar.Kind
	notation notation
}{
	{},
	{"Hex8", scalar.I8, hexadecimal}, {"Hex16", scalar.I16, hexadecimal}, {"Hex32", scalar.I32, hexadecimal}, {"Hex64", scalar.I64, hexadecimal},
	{"UInt16", scalar.I16, unsigned}, {"UInt32", scalar.I32, unsigned}, {"UInt64", scalar.I64, unsigned},
	{"Int16", scalar.I16, signed}, {"Int32", scalar.I32, signed}, {"Int64", scalar.I64, signed},
	{"Float16", scalar.F16, hexadecimal}, {"Float32", scalar.F32, decimal}, {"Float64", scalar.F64, decimal},
	{"Depth32", scalar.F32, decimal}, {"Bool", scalar.I32, unsigned},
}

// UnmarshalYAML reads a format's name.
func (f *Format) UnmarshalYAML(node *yaml.Node) error {
	var names []string
	for _, format := range formats {
		names = append(names, format.name)
	}
	return choose(f, node, node.Value, names...)
}

func (f Format) String() string { return formats[f].name }

// Kind returns the type of one number.
func (f Format) Kind() scalar.Kind { return formats[f].kind }

// IsSigned reports whether the numbers are signed integers.
func (f Format) IsSigned() bool { return formats[f].notation == signed }

// parse returns the bits of one number.
func (f Format) parse(text string) (bits uint64, err error) {
	kind := f.Kind()
	switch formats[f].notation {
	case decimal:
		bits, err = parseFloat(text, kind)
	case signed:
		var n int64
		n, err = strconv.ParseInt(text, 0, int(kind.Width()))
		bits = uint64(n) & kind.Mask()
	default:
		bits, err = strconv.ParseUint(text, 0, int(kind.Width()))
	}
	if err != nil || f == 0 {
		return 0, fmt.Errorf("%q is not a number of format '%v'", text, f)
	}
	return bits, nil
}

// parseFloat reads what C's strtod does.
func parseFloat(text string, kind scalar.Kind) (uint64, error) {
	text = strings.ToLower(text)
	switch {
	case text == "nan" || text == "-nan":
		quiet := kind.Round(math.Inf(1)) | 1<<(kind.MantissaWidth()-1)
		if text[0] == '-' {
			quiet |= 1 << (kind.Width() - 1)
		}
		return quiet, nil
	case strings.Contains(text, "0x") && !strings.Contains(text, "p"):
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, int(kind.Width()))
	if errors.Is(err, strconv.ErrRange) {
		err = nil // an infinity
	}
	return kind.Round(x), err
}

// format writes one number as the offloader does.
func (f Format) format(bits uint64) string {
	switch kind := f.Kind(); formats[f].notation {
	case decimal:
		x := kind.Float(bits)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return strings.TrimPrefix(strings.ToLower(fmt.Sprint(x)), "+")
		}
		return fmt.Sprintf("%.6g", x)
	case signed:
		return strconv.FormatInt(kind.Signed(bits), 10)
	case unsigned:
		return strconv.FormatUint(bits, 10)
	}
	return fmt.Sprintf("0x%X", bits)
}

func (f Format) append(data []byte, bits uint64) []byte {
	var b [8]byte
	f.Kind().Write(b[:], bits)
	return append(data, b[:f.Kind().Size()]...)
}

// encode returns the bytes of a list of numbers.
func (f Format) encode(list *yaml.Node) ([]byte, error) {
	if list.Kind != yaml.SequenceNode {
		return nil, errors.New("'Data' must be a list of numbers")
	}
	var data []byte
	for _, item := range list.Content {
		bits, err := f.parse(item.Value)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", item.Line, err)
		}
		data = f.append(data, bits)
	}
	return data, nil
}

// decode returns the numbers in data.
func (f Format) decode(data []byte) []uint64 {
	kind := f.Kind()
	numbers := make([]uint64, len(data)/kind.Size())
	for i := range numbers {
		numbers[i] = kind.Read(data[i*kind.Size():])
	}
	return numbers
}
