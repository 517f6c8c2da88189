package syntax

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Suffix is what follows the digits of a number.
type Suffix uint8

// The suffixes, in either case. LL counts as L, and f16, f32 and f64 as H, F and L.
const (
	NoSuffix Suffix = iota
	SuffixU         // unsigned integer
	SuffixL         // 64-bit integer, or double
	SuffixUL        // unsigned 64-bit integer
	SuffixF         // float
	SuffixH         // half
)

// Number is the value of a numeric literal.
type Number struct {
	Int uint64
	// Float is rounded to 32 bits for SuffixF, and is infinite if out of range.
	Float   float64
	IsFloat bool
	// Decimal is false for a hexadecimal, octal or binary integer.
	Decimal bool
	Suffix  Suffix
	// Sized says that the suffix is spelled f16, f32 or f64.
	Sized bool
}

// ParseNumber returns the value of the text of a Number token. The text of the
// error is fit for a diagnostic.
func ParseNumber(text string) (Number, error) {
	base, start := 10, 0
	if len(text) > 2 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			base, start = 16, 2
		case 'b':
			base, start = 2, 2
		}
	}
	end := skipDigits(text, start, base)
	if end < len(text) && base != 2 && (text[end] == '.' || text[end]|0x20 == exponentLetter(base)) {
		return parseFloat(text, end, base)
	}
	if base == 10 && text[0] == '0' {
		base = 8
	}
	n := Number{Decimal: base == 10 || end == 1}
	switch strings.ToLower(text[end:]) {
	case "":
	case "u":
		n.Suffix = SuffixU
	case "l", "ll":
		n.Suffix = SuffixL
	case "ul", "lu", "ull", "llu":
		n.Suffix = SuffixUL
	default:
		return n, errors.New("invalid suffix '" + text[end:] + "' on integer constant")
	}
	var err error
	if n.Int, err = strconv.ParseUint(text[start:end], base, 64); errors.Is(err, strconv.ErrRange) {
		return n, errors.New("integer literal is too large to be represented in any integer type")
	} else if err != nil {
		return n, errors.New("invalid digit in constant '" + text + "'")
	}
	return n, nil
}

func exponentLetter(base int) byte {
	if base == 16 {
		return 'p'
	}
	return 'e'
}

func skipDigits(text string, i, base int) int {
	for i < len(text) && (text[i]-'0' < 10 || base == 16 && text[i]|0x20-'a' < 6) {
		i++
	}
	return i
}

// parseFloat continues ParseNumber at end, where the integer digits stop.
func parseFloat(text string, end, base int) (Number, error) {
	n := Number{IsFloat: true, Decimal: base == 10}
	if text[end] == '.' {
		end = skipDigits(text, end+1, base)
	}
	if end < len(text) && text[end]|0x20 == exponentLetter(base) {
		end++
		if end < len(text) && (text[end] == '+' || text[end] == '-') {
			end++
		}
		end = skipDigits(text, end, 10)
	}
	suffix, infinite := strings.CutPrefix(text[end:], "#INF")
	size := 64
	n.Sized = len(suffix) == len("f16")
	switch suffix {
	case "":
	case "f", "F", "f32", "F32":
		n.Suffix, size = SuffixF, 32
	case "h", "H", "f16", "F16":
		n.Suffix = SuffixH
	case "l", "L", "f64", "F64":
		n.Suffix = SuffixL
	default:
		return n, errors.New("invalid suffix '" + suffix + "' on floating constant")
	}
	var err error
	if n.Float, err = strconv.ParseFloat(text[:end], size); errors.Is(err, strconv.ErrSyntax) {
		return n, errors.New("exponent has no digits")
	}
	if infinite {
		n.Float = math.Inf(1)
	}
	return n, nil
}

// ParseChar returns the value of the text of a Char token.
func ParseChar(text string) (uint32, error) {
	chars := Unquote(text)
	if len(chars) != 1 {
		return 0, errors.New("a character constant must hold one character")
	}
	return uint32(chars[0]), nil
}

// Unescape returns the first byte that the inside of a string or character
// literal stands for, and the number of bytes that spell it.
func Unescape(text string) (c byte, size int) {
	if text[0] != '\\' || len(text) == 1 {
		return text[0], 1
	}
	if i := strings.IndexByte("abfnrtve", text[1]); i >= 0 {
		return "\a\b\f\n\r\t\v\x1b"[i], 2
	}
	start, end, base := 1, 1, 8
	if text[1] == 'x' {
		start, end, base = 2, skipDigits(text, 2, 16), 16
	}
	for base == 8 && end < min(len(text), 4) && text[end]-'0' < 8 {
		end++
	}
	if end == start {
		return text[1], 2
	}
	value, _ := strconv.ParseUint(text[start:end], base, 64) // too many digits give all ones
	return byte(value), end
}

// Unquote returns the value of the text of a String token.
func Unquote(text string) string {
	text = text[1 : len(text)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	value := make([]byte, 0, len(text))
	for text != "" {
		c, size := Unescape(text)
		value, text = append(value, c), text[size:]
	}
	return string(value)
}
