package rootsig

import (
	"errors"
	"math"
)

// Node is an LLVM metadata tuple. Each operand is a string, a uint32 (an i32),
// a float32 or a Node; FromMetadata refuses any other.
type Node []any

// Metadata returns the list of elements that an entry of !dx.rootsignatures points to.
func (s *Signature) Metadata() Node {
	list := make(Node, len(s.Elements))
	for i := range s.Elements {
		list[i] = s.Elements[i].metadata(s.Version)
	}
	return list
}

func (e *Element) metadata(v Version) Node {
	node := Node{e.llvmName()}
	for _, p := range kinds[e.Kind].metadata {
		if value := e.effective(p, v); params[p].typ == floatValue {
			node = append(node, math.Float32frombits(value))
		} else {
			node = append(node, value)
		}
	}
	for i := range e.Clauses {
		node = append(node, e.Clauses[i].metadata(v))
	}
	return node
}

// FromMetadata reads a list of elements back. It reports every malformed node
// and illegal value, but like LLVM it does not look for overlaps; Validate does.
func FromMetadata(list Node, version Version) (*Signature, error) {
	if !version.known() {
		return nil, errors.New("Invalid value for Version: " + decimal(uint32(version)))
	}
	r := metadataReader{version: version}
	sig := &Signature{Version: version, Elements: r.elements(list, rootOpeners)}
	if len(r.errs) > 0 {
		return nil, errors.Join(r.errs...)
	}
	return sig, nil
}

type metadataReader struct {
	version Version
	errs    []error
}

func (r *metadataReader) fail(message string) { r.errs = append(r.errs, errors.New(message)) }

func (r *metadataReader) elements(list Node, openers []opener) []Element {
	var elements []Element
	for _, operand := range list {
		if e, ok := r.element(operand, openers); ok {
			elements = append(elements, e)
		}
	}
	return elements
}

func (r *metadataReader) element(operand any, openers []opener) (Element, bool) {
	node, _ := operand.(Node)
	if len(node) == 0 {
		r.fail("Invalid format for Root Element: expected a node that starts with a name")
		return Element{}, false
	}
	name, _ := node[0].(string)
	for _, o := range openers {
		if e := NewElement(o.kind, o.class); e.llvmName() == name {
			return e, r.operands(&e, node[1:])
		}
	}
	r.fail("Invalid Root Signature Element: " + piece{text: name}.quoted())
	return Element{}, false
}

func (r *metadataReader) operands(e *Element, operands Node) bool {
	order := kinds[e.Kind].metadata
	if len(operands) < len(order) || len(operands) > len(order) && e.Kind != Table {
		r.fail("Invalid format for " + e.llvmName() + ": expected " + decimal(len(order)) + " operands after the name, found " + decimal(len(operands)))
		return false
	}
	for i, p := range order {
		value, ok := operands[i].(uint32)
		typ, shown := "i32", decimal(value)
		if params[p].typ == floatValue {
			var f float32
			f, ok = operands[i].(float32)
			value, typ, shown = math.Float32bits(f), "float", floatText(f)
		}
		if !ok {
			r.fail("Invalid value for " + params[p].rule + ": expected an operand of type " + typ)
			continue
		}
		if p.optionalFlags() && value == e.EffectiveFlags(r.version) {
			continue
		}
		if e.set(p, value); invalid(e, p, r.version) != "" {
			r.fail("Invalid value for " + params[p].rule + ": " + shown)
		}
	}
	if e.Kind == Table {
		e.Clauses = r.elements(operands[len(order):], clauseOpeners)
		e.shareVisibility()
		var c checker
		c.table(e)
		if err := FirstError(c.faults); err != nil {
			r.errs = append(r.errs, err)
		}
	}
	return true
}
