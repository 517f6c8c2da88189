package rootsig

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Attached is a signature found in LLVM IR.
type Attached struct {
	// Function is empty for a signature that was compiled alone.
	Function  string
	Signature *Signature
}

// ReadLL returns the signatures in the !dx.rootsignatures of textual LLVM IR,
// as hlslc and Clang print it: one metadata definition a line.
func ReadLL(text string) ([]Attached, error) {
	file := llFile{definitions: map[string]llDefinition{}, budget: max(len(text), MaxTextSize)}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if name, body, ok := strings.Cut(line, "="); ok && strings.HasPrefix(name, "!") {
			file.definitions[strings.TrimSpace(name)] = llDefinition{strings.TrimSpace(body), number}
		}
	}
	const rootName = "!dx.rootsignatures"
	root, ok := file.definitions[rootName]
	if !ok {
		return nil, nil
	}
	entries, err := file.tuple(rootName, 0)
	if err != nil {
		return nil, err
	}
	var found []Attached
	for _, entry := range entries {
		attached, err := readEntry(entry)
		if err != nil {
			return nil, fmt.Errorf("line %d: signature %d: %w", root.line, len(found), err)
		}
		found = append(found, attached)
	}
	return found, nil
}

func readEntry(operand any) (Attached, error) {
	if entry, _ := operand.(Node); len(entry) == 3 {
		function, isFunction := entry[0].(llFunction)
		list, isList := entry[1].(Node)
		version, isVersion := entry[2].(uint32)
		if isFunction && isList && isVersion {
			sig, err := FromMetadata(list, Version(version))
			return Attached{string(function), sig}, err
		}
	}
	return Attached{}, errors.New("expected a function, a list of elements and a version")
}

type llFunction string

type llDefinition struct {
	body string
	line int
}

type llFile struct {
	definitions map[string]llDefinition
	// budget counts down the bytes read, since nodes can be shared.
	budget int
}

// maxLLDepth is the nesting of list, entry, elements, table and clause. It also ends cycles.
const maxLLDepth = 5

func (f *llFile) tuple(name string, depth int) (Node, error) {
	def, defined := f.definitions[name]
	if !defined {
		return nil, fmt.Errorf("metadata %q is not defined", name)
	}
	body, isTuple := strings.CutPrefix(strings.TrimPrefix(def.body, "distinct "), "!{")
	body, _, isClosed := strings.Cut(body, "}")
	switch f.budget -= len(def.body); {
	case !isTuple || !isClosed:
		return nil, fmt.Errorf("line %d: expected a metadata tuple", def.line)
	case depth == maxLLDepth || f.budget < 0:
		return nil, fmt.Errorf("line %d: the root signature is too large or too deep", def.line)
	}
	node := Node{}
	for text := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == ',' }) {
		text = strings.TrimSpace(text)
		operand := llOperand(text)
		if operand == nil && strings.HasPrefix(text, "!") {
			var err error
			if operand, err = f.tuple(text, depth+1); err != nil {
				return nil, err
			}
		}
		node = append(node, operand)
	}
	return node, nil
}

// llOperand reads an operand that is not a node. It returns nil for one that
// has no place in a signature.
func llOperand(text string) any {
	if name, ok := strings.CutPrefix(text, `!"`); ok {
		return strings.TrimSuffix(name, `"`)
	}
	if _, name, ok := strings.Cut(text, " @"); ok {
		return llFunction(strings.Trim(name, `"`))
	}
	switch typ, value, _ := strings.Cut(text, " "); {
	case typ == "null" || value == "null":
		return llFunction("")
	case typ == "i32":
		if n, err := strconv.ParseInt(value, 10, 33); err == nil {
			return uint32(n)
		}
	case typ == "float" && strings.HasPrefix(value, "0x"):
		if bits, err := strconv.ParseUint(value[2:], 16, 64); err == nil {
			return float32(math.Float64frombits(bits))
		}
	case typ == "float":
		if f, err := strconv.ParseFloat(value, 64); err == nil {
			return float32(f)
		}
	}
	return nil
}
