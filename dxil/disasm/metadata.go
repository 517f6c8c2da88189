package disasm

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hlslc/hlslc/dxil/module"
)

// numberNode numbers n and then, depth first, the nodes that it reaches.
func (p *printer) numberNode(n module.Meta) {
	m := p.m
	for stack := []module.Meta{n}; len(stack) > 0; {
		n, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if m.MetaKind(n) < module.TupleMeta || p.nodeNumbers[n] != 0 {
			continue
		}
		p.nodes = append(p.nodes, n)
		p.nodeNumbers[n] = len(p.nodes)
		first := len(stack)
		stack = append(stack, m.MetaTuple(n)...)
		for i, field := range m.MetaFields(n) {
			if module.DebugSchema(m.MetaKind(n)).IsRef(i) {
				stack = append(stack, module.Meta(field))
			}
		}
		slices.Reverse(stack[first:])
	}
}

func (p *printer) locationNode(l module.Location) module.Meta {
	n := p.m.MDDebug(module.DILocation, uint64(l.Line), uint64(l.Column), uint64(l.Scope), uint64(l.InlinedAt))
	p.nodeNumbers = append(p.nodeNumbers, make([]int, p.m.NumMetas()-len(p.nodeNumbers))...)
	return n
}

func (p *printer) meta(n module.Meta) *printer {
	switch p.m.MetaKind(n) {
	case module.NullMeta:
		return p.text("null")
	case module.StringMeta:
		s, _ := p.m.MetaString(n)
		return p.text("!").quoted(s)
	case module.ValueMeta:
		return p.typed(p.m.MetaValue(n))
	}
	p.numberNode(n)
	return p.text("!").number(p.nodeNumbers[n] - 1)
}

func (p *printer) metaName(name string) *printer {
	p.b = module.AppendName(append(p.b, '!'), name)
	return p
}

func (p *printer) metadata() {
	m := p.m
	p.text(when(len(m.Named) > 0, "\n"))
	for _, named := range m.Named {
		list(p.metaName(named.Name).text(" = !{"), named.Nodes, p.meta).text("}\n")
	}
	p.text(when(len(p.nodes) > 0, "\n"))
	for _, n := range p.nodes {
		p.meta(n).text(" = " + when(m.IsDistinct(n), "distinct "))
		if schema := module.DebugSchema(m.MetaKind(n)); schema != nil {
			p.text("!"+schema.Name+"(").debugFields(schema, m.MetaFields(n)).text(")\n")
		} else {
			list(p.text("!{"), m.MetaTuple(n), p.meta).text("}\n")
		}
	}
}

// debugFields prints the fields that are set, with the tag and the names first.
func (p *printer) debugFields(schema *module.Schema, fields []uint64) *printer {
	if len(schema.Fields) == 0 {
		return list(p, fields, func(field uint64) *printer { return p.text(strconv.FormatUint(field, 10)) })
	}
	var order []int
	for _, leading := range [...]bool{true, false} {
		for i, f := range schema.Fields {
			if isSet(f, fields[i]) && leading == (f.Form == module.TagField || f.Name == "name" || f.Name == "linkageName") {
				order = append(order, i)
			}
		}
	}
	return list(p, order, func(i int) *printer {
		return p.text(schema.Fields[i].Name+": ").debugField(schema.Fields[i], fields[i])
	})
}

func isSet(f module.DebugField, value uint64) bool {
	return value != 0 || f.Form == module.BoolField || slices.Contains([]string{"directory", "runtimeVersion", "count", "value"}, f.Name)
}

func (p *printer) debugField(f module.DebugField, value uint64) *printer {
	switch {
	case f.Form == module.RefField:
		if s, ok := p.m.MetaString(module.Meta(value)); ok || f.Name == "directory" {
			return p.quoted(s)
		}
		return p.meta(module.Meta(value))
	case f.Form == module.BoolField:
		return p.text(strconv.FormatBool(value != 0))
	case f.Form == module.SignedField:
		return p.text(strconv.FormatInt(int64(value>>1)^-int64(value&1), 10))
	case f.Form == module.TagField && tagName(value) != "":
		return p.text("DW_TAG_" + tagName(value))
	case f.Name == "language" && value == 4:
		return p.text("DW_LANG_C_plus_plus")
	case f.Name == "encoding" && value <= 8:
		return p.text("DW_ATE_" + nameOf(value, "address", "", "", "boolean", "complex_float", "float", "signed", "signed_char", "unsigned", "unsigned_char"))
	case f.Name == "flags" && value == 1<<8:
		return p.text("DIFlagPrototyped")
	}
	p.b = fmt.Append(p.b, value)
	return p
}

var tagNames = [...]string{
	0x01: "array_type", 0x02: "class_type", 0x04: "enumeration_type", 0x08: "imported_declaration", 0x0D: "member",
	0x0F: "pointer_type", 0x10: "reference_type", 0x13: "structure_type", 0x16: "typedef", 0x1C: "inheritance",
	0x24: "base_type", 0x26: "const_type", 0x30: "template_value_parameter", 0x37: "restrict_type", 0x3A: "imported_module",
}

func tagName(tag uint64) string {
	return nameOf(tag, nameOf(tag-0x100, "", "auto_variable", "arg_variable"), tagNames[:]...)
}
