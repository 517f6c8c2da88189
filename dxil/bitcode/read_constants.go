package bitcode

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
)

// constantReader builds the constants of one block. They may refer to later
// ones, so each is built when it is first needed.
type constantReader struct {
	*reader
	first   uint64 // the id of the block's first constant
	records []record
	typeOf  []module.Type
	depth   int
}

func (r *reader) readConstants() {
	c := constantReader{reader: r, first: uint64(len(r.values))}
	t := module.I32
	for r.nextRecord() {
		if r.Code != constSetType {
			c.records, c.typeOf = append(c.records, record{r.Code, slices.Clone(r.Fields)}), append(c.typeOf, t)
			r.values = append(r.values, module.NoValue)
		} else if r.atLeast(r.Fields, 1) {
			t = r.typeAt(r.Fields[0])
		}
	}
	for i := range c.records {
		c.constant(c.first + uint64(i))
	}
}

func (c *constantReader) constant(id uint64) module.Value {
	v := c.valueAt(id)
	if v == module.NoValue && c.require(c.depth < maxNesting, "constants are nested too deeply") {
		c.depth++
		v = c.build(c.records[id-c.first], c.typeOf[id-c.first])
		c.depth--
		c.values[id] = v
		c.measure(v)
	}
	if !c.require(v.IsConstant(), "a constant is malformed") {
		return c.m.Undef(module.I32)
	}
	return v
}

func (c *constantReader) measure(v module.Value) {
	var whole extent
	for _, part := range c.m.ConstOperands(v) {
		whole.include(c.constExtents[part])
	}
	if whole.nodes > 0 {
		c.require(!whole.tooLarge(), "a constant is too complex")
		c.constExtents[v] = whole
	}
}

// build returns NoValue for a malformed record.
func (c *constantReader) build(rec record, t module.Type) module.Value {
	m, fields := c.m, rec.fields
	switch {
	case rec.code == constNull:
		return m.Zero(t)
	case rec.code == constUndef:
		return m.Undef(t)
	case len(fields) == 0:
	case rec.code == constInteger && m.Kind(t) == module.IntType:
		return m.Int(t, decodeSigned(fields[0]))
	case rec.code == constFloat && t.IsFloat():
		return m.ConstBits(t, fields[0])
	case rec.code == constAggregate:
		return c.aggregate(t, fields, c.constant)
	case rec.code == constData || rec.code == constString || rec.code == constCString:
		if rec.code == constCString {
			fields = append(fields, 0)
		}
		if m.Bits(m.Elem(t)) != 0 {
			return c.aggregate(t, fields, func(bits uint64) module.Value { return m.ConstBits(m.Elem(t), bits) })
		}
	case len(fields) < 2:
	case rec.code == constGEP || rec.code == constInBoundsGEP:
		return c.gep(rec, t)
	case len(fields) < 3:
	case rec.code == constCast && castOp(fields[0]) != module.NoOpcode:
		return m.ConstExpr(castOp(fields[0]), 0, t, c.constant(fields[2]))
	case rec.code == constBinary && binaryOp(fields[0], m.Scalar(t)) != module.NoOpcode:
		return m.ConstExpr(binaryOp(fields[0], m.Scalar(t)), 0, t, c.constant(fields[1]), c.constant(fields[2]))
	}
	return module.NoValue
}

func (c *constantReader) aggregate(t module.Type, fields []uint64, element func(uint64) module.Value) module.Value {
	if len(fields) != c.m.Len(t) {
		return module.NoValue
	}
	elems := make([]module.Value, len(fields))
	for i, field := range fields {
		if elems[i] = element(field); c.m.TypeOf(nil, elems[i]) != c.m.Member(t, i) {
			return module.NoValue
		}
	}
	return c.m.Aggregate(t, elems...)
}

func (c *constantReader) gep(rec record, t module.Type) module.Value {
	var operands []module.Value
	// An odd record starts with the pointee's type. Pairs of a type and a value follow.
	for pairs := rec.fields[len(rec.fields)%2:]; len(pairs) > 0; pairs = pairs[2:] {
		operands = append(operands, c.constant(pairs[1]))
	}
	if result, ok := c.m.GEPType(c.m.TypeOf(nil, operands[0]), operands[1:]); !ok || result != t {
		return module.NoValue
	}
	return c.m.ConstExpr(module.GEP, flagIf(rec.code == constInBoundsGEP, module.InBounds), t, operands...)
}

func flagIf(set bool, flag module.Flags) module.Flags {
	if set {
		return flag
	}
	return 0
}

func castOp(code uint64) module.Opcode {
	if code > uint64(module.AddrSpaceCast-module.Trunc) {
		return module.NoOpcode
	}
	return module.Trunc + module.Opcode(code)
}

func binaryOp(code uint64, scalar module.Type) module.Opcode {
	for op := module.Add; op <= module.Xor; op++ {
		if uint64(binaryCodes[op]) == code && isFloatOp(op) == scalar.IsFloat() {
			return op
		}
	}
	return module.NoOpcode
}

func isFloatOp(op module.Opcode) bool {
	return op == module.FAdd || op == module.FSub || op == module.FMul || op == module.FDiv || op == module.FRem
}
