package spv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// instruction is a decoded instruction.
type instruction struct {
	*form
	words []Word
}

func decode(data []byte) (header []Word, list []instruction, err error) {
	words := make([]Word, len(data)/4)
	for i := range words {
		words[i] = Word(binary.LittleEndian.Uint32(data[4*i:]))
	}
	if len(data)%4 != 0 || len(words) < headerWords || words[0] != Magic {
		return nil, nil, errors.New("not a SPIR-V module")
	}
	for rest := words[headerWords:]; len(rest) > 0; {
		op, length := Op(rest[0]), int(rest[0]>>16)
		i, known := slices.BinarySearchFunc(forms[:], op, func(f form, op Op) int { return int(f.op) - int(op) })
		if !known {
			return nil, nil, fmt.Errorf("unsupported SPIR-V opcode %d", op)
		}
		if length <= strings.IndexByte(forms[i].operands, 'r')+1 || length > len(rest) {
			return nil, nil, fmt.Errorf("an Op%s has the wrong length", forms[i].name)
		}
		list, rest = append(list, instruction{&forms[i], rest[1:length]}), rest[length:]
	}
	return words[:headerWords], list, nil
}

// Listing returns a module as assembly that spirv-as reads.
func Listing(data []byte) (string, error) {
	header, list, err := decode(data)
	if err != nil {
		return "", err
	}
	l := lister{names: map[Word]string{}, taken: map[string]bool{}, floats: map[Word]Word{}}
	for _, in := range list {
		l.nameResult(in)
	}
	fmt.Fprintf(&l, "; SPIR-V\n; Version: %d.%d\n; Bound: %d\n", header[1]>>16, header[1]>>8&0xff, header[3])
	for _, in := range list {
		l.instruction(in)
	}
	return l.String(), nil
}

type lister struct {
	strings.Builder
	names  map[Word]string
	taken  map[string]bool
	floats map[Word]Word // the width of each floating-point type
}

func (l *lister) id(id Word) string { return "%" + l.name(id) }

func (l *lister) name(id Word) string {
	if name, ok := l.names[id]; ok {
		return name
	}
	return strconv.Itoa(int(id))
}

// maxName bounds the names that are made from other names.
const maxName = 64

// nameResult gives types, constants and whatever has an OpName a readable id.
func (l *lister) nameResult(in instruction) {
	w := append(slices.Clip(in.words), 0, 0, 0)
	id, name := w[0], ""
	switch in.op {
	case OpName:
		name, _ = text(w[1:])
	case OpTypeVoid, OpTypeBool, OpTypeSampler:
		name = strings.ToLower(in.name[len("Type"):])
	case OpTypeInt:
		name = [2]string{"uint", "int"}[w[2]&1] + width(w[1])
	case OpTypeFloat:
		name, l.floats[id] = "float"+width(w[1]), w[1]
	case OpTypeVector:
		name = fmt.Sprint("v", w[2], l.name(w[1]))
	case OpTypeMatrix:
		name = fmt.Sprint("mat", w[2], l.name(w[1]))
	case OpTypePointer:
		name = "ptr_" + enumName('S', w[1]) + "_" + l.name(w[2])
	case OpConstantTrue, OpConstantFalse:
		id, name = w[1], strings.ToLower(in.name[len("Constant"):])
	case OpConstant:
		id, name = w[1], l.name(w[0])+"_"+strings.ReplaceAll(l.constant(w[0], in.words[2:]), "-", "n")
	}
	if _, named := l.names[id]; named || name == "" {
		return
	}
	name = strings.Map(func(r rune) rune {
		if r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, name[:min(len(name), maxName)])
	for l.taken[name] || name[0] <= '9' {
		name = fmt.Sprint("_", name, "_", id)
	}
	l.names[id], l.taken[name] = name, true
}

func width(bits Word) string {
	if bits == 32 {
		return ""
	}
	return strconv.Itoa(int(bits))
}

// text decodes a string and returns the words that it takes.
func text(words []Word) (string, int) {
	var b []byte
	for i, w := range words {
		for shift := 0; shift < 32; shift += 8 {
			if byte(w>>shift) == 0 {
				return string(b), i + 1
			}
			b = append(b, byte(w>>shift))
		}
	}
	return string(b), len(words)
}

// resultColumn is where the equals signs line up.
const resultColumn = 14

func (l *lister) instruction(in instruction) {
	result := ""
	if i := strings.IndexByte(in.operands, 'r'); i >= 0 {
		result = l.id(in.words[i]) + " ="
	}
	fmt.Fprintf(l, "%*s Op%s", resultColumn, result, in.name)
	for n, rest := 0, in.words; len(rest) > 0; n++ {
		kind, taken, operand := in.operands[min(n, len(in.operands)-1)], 1, ""
		if in.op == OpDecorate && n == 2 && in.words[1] == DecorationBuiltIn {
			kind = 'B'
		}
		switch {
		case kind == 'r':
			rest = rest[1:]
			continue
		case kind == 't' || kind == 'i' || kind == 'w' && n%2 == 1:
			operand = l.id(rest[0])
		case kind == 'n' || kind == 'w':
			operand = strconv.Itoa(int(rest[0]))
		case kind == 'k':
			operand, taken = l.constant(in.words[0], rest), len(rest)
		case kind == 's':
			operand, taken = text(rest)
			operand = `"` + strings.ReplaceAll(strings.ReplaceAll(operand, `\`, `\\`), `"`, `\"`) + `"`
		case strings.IndexByte("IAcLf", kind) >= 0:
			operand = maskName(kind, rest[0])
		default:
			operand = enumName(kind, rest[0])
		}
		l.WriteString(" " + operand)
		rest = rest[taken:]
	}
	l.WriteByte('\n')
}

func enumName(kind byte, value Word) string {
	for _, e := range enumerants[kind] {
		if e.value == value {
			return e.name
		}
	}
	return "!" + strconv.Itoa(int(value))
}

func maskName(kind byte, mask Word) string {
	if mask == 0 {
		return "None"
	}
	var names []string
	for ; mask != 0; mask &= mask - 1 {
		names = append(names, enumName(kind, mask&-mask))
	}
	return strings.Join(names, "|")
}

// constant writes a literal so that it reads back to the same bits.
func (l *lister) constant(t Word, words []Word) string {
	var bits uint64
	for _, w := range slices.Backward(words) {
		bits = bits<<32 | uint64(w)
	}
	var x float64
	var fractionBits, maxExponent int
	switch l.floats[t] {
	case 16:
		x, fractionBits, maxExponent = float64(float16.Frombits(uint16(bits)).Float32()), 10, 16
	case 32:
		x, fractionBits, maxExponent = float64(math.Float32frombits(uint32(bits))), 23, 128
	case 64:
		x, fractionBits, maxExponent = math.Float64frombits(bits), 52, 1024
	default:
		return strconv.FormatUint(bits, 10)
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0): // written as a number just out of range
		digits := (fractionBits + 3) / 4
		sign := [2]string{"", "-"}[bits>>(l.floats[t]-1)&1]
		return fmt.Sprintf("%s0x1.%0*xp+%d", sign, digits, bits&(1<<fractionBits-1)<<(4*digits-fractionBits), maxExponent)
	case x != 0 && math.Abs(x) < math.Ldexp(1, 2-maxExponent), fractionBits == 10 && x != math.Trunc(x*16)/16:
		return strconv.FormatFloat(x, 'x', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, max(int(l.floats[t]), 32))
}
