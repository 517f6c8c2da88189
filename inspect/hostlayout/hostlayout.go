// Package hostlayout shows how constant and structured buffers are laid out: as
// a drawing, or as C or Go structs that match byte for byte.
package hostlayout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
)

// maxItems bounds the members that one drawing or one set of structs may show.
const maxItems = 1 << 18

var errTooLarge = fmt.Errorf("the buffers have more than %d members", maxItems)

// rowSize is the size of a constant buffer's register.
const rowSize = 16

// buffer is a resource that has a layout.
type buffer struct {
	*abi.Resource
	// fields holds its variables, or a single one that stands for the element.
	fields []abi.Field
	// size is the stride, or the size in whole rows.
	size uint32
}

func buffers(shader *abi.Shader) ([]buffer, error) {
	var list []buffer
	for _, r := range shader.Resources {
		b := buffer{Resource: r, size: alignUp(r.Size, rowSize)}
		switch {
		case r.Kind != abi.CBuffer && r.Kind != abi.TBuffer && r.Kind != abi.StructuredBuffer:
			continue
		case r.Element == nil && r.Name == "":
			return nil, errors.New("the container has no layouts: its reflection was stripped")
		case r.Element == nil:
			continue
		case r.Kind == abi.StructuredBuffer:
			b.size = r.Stride
		}
		if b.fields = r.Element.Fields; r.Element.Kind != abi.Struct {
			b.fields = []abi.Field{{Name: "element", Type: r.Element}}
		}
		list = append(list, b)
	}
	return list, nil
}

func alignUp(n, align uint32) uint32 { return (n + align - 1) / align * align }

// heading returns a buffer's declaration, such as "cbuffer Frame : register(b0, space0)".
func (b buffer) heading(native16 bool) string {
	kind := b.TypeName
	if !b.IsBlock() {
		kind += "<" + b.Element.Spelling(native16) + ">"
	}
	heading := kind + " " + b.Name
	if b.Binding.HasRegister {
		heading += fmt.Sprintf(" : register(%c%d, space%d)", b.Class.Letter(), b.Binding.Register, b.Binding.Space)
	}
	return plain(heading)
}

// plain returns text with every byte that could end a line or a comment replaced.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' || r == '\\' {
			return '_'
		}
		return r
	}, text)
}

// occupying returns the fields that take room, by offset. Bit-fields that share
// a unit become one field, whose name lists them with their bits.
func occupying(fields []abi.Field) []abi.Field {
	var list []abi.Field
	for _, f := range fields {
		if f.Type.Size == 0 {
			continue
		}
		if f.BitWidth != 0 {
			f.Name += ":" + strconv.Itoa(int(f.BitWidth))
			if last := len(list) - 1; last >= 0 && list[last].BitWidth != 0 && list[last].Offset == f.Offset {
				list[last].Name += " " + f.Name
				continue
			}
		}
		list = append(list, f)
	}
	slices.SortStableFunc(list, func(a, b abi.Field) int { return cmp.Compare(a.Offset, b.Offset) })
	return list
}

// asArray returns an array as it is, and a matrix as the array of vectors that it
// is stored as. It returns nil for other types, and for a matrix of one vector.
func asArray(t *abi.Type) *abi.Type {
	count, length := t.Vectors()
	switch {
	case t.Kind == abi.Array:
		return t
	case t.Kind != abi.Matrix || count == 1:
		return nil
	}
	vector := &abi.Type{Kind: abi.Vector, Component: t.Component, Rows: 1, Cols: uint16(length), Size: t.Size - (count-1)*t.Stride}
	return &abi.Type{Kind: abi.Array, Elem: vector, Len: count, Stride: t.Stride, Size: t.Size}
}
