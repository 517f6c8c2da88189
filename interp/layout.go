package interp

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/scalar"
)

// layout is how the interpreter keeps a type in memory and in registers. Only the shader
// sees this memory, so every scalar has its natural size whatever the module's data layout.
type layout struct {
	size, align uint64
	scalars     uint64
	offsets     []uint64 // of a struct's fields
	leaves      []leaf   // made on demand
}

// leaf is one scalar of a type.
type leaf struct {
	kind   scalar.Kind
	offset uint64
}

// kindOf returns the kind of a scalar type, or of a vector's elements.
func (d *decoder) kindOf(t module.Type) scalar.Kind {
	t = d.m.Scalar(t)
	if t >= module.I1 && t <= module.Double {
		return scalar.Bool + scalar.Kind(t-module.I1)
	}
	if d.m.Kind(t) == module.IntType {
		fail("unsupported type %s", d.m.TypeString(t))
	}
	return scalar.Opaque
}

func (d *decoder) layoutOf(t module.Type) *layout {
	l := &d.layouts[t]
	if l.align != 0 {
		return l
	}
	l.align = 1
	switch d.m.Kind(t) {
	case module.IntType, module.FloatType, module.PointerType:
		l.size = uint64(d.kindOf(t).Size())
		l.align, l.scalars = l.size, 1
	case module.ArrayType, module.VectorType:
		elem, n := d.layoutOf(d.m.Elem(t)), uint64(d.m.Len(t))
		l.size, l.align, l.scalars = n*elem.size, elem.align, n*elem.scalars
	case module.StructType:
		for _, field := range d.m.Fields(t) {
			f := d.layoutOf(field)
			l.offsets = append(l.offsets, alignUp(l.size, f.align))
			l.size, l.align, l.scalars = alignUp(l.size, f.align)+f.size, max(l.align, f.align), l.scalars+f.scalars
		}
		l.size = alignUp(l.size, l.align)
	}
	if l.size > MaxMemoryBytes {
		fail("a type is limited to %d bytes", MaxMemoryBytes)
	}
	return l
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// memberOffset returns where an element or a field starts.
func (d *decoder) memberOffset(t module.Type, i int) uint64 {
	if d.m.Kind(t) == module.StructType {
		return d.layoutOf(t).offsets[i]
	}
	return uint64(i) * d.layoutOf(d.m.Elem(t)).size
}

// leaves lists the scalars of a type, in the order of the registers that hold a value of it.
func (d *decoder) leaves(t module.Type) []leaf {
	l := d.layoutOf(t)
	switch {
	case l.leaves != nil || l.scalars == 0:
	case l.scalars > MaxScalars:
		fail("a value is limited to %d scalars", MaxScalars)
	case d.m.Len(t) == 0:
		l.leaves = []leaf{{kind: d.kindOf(t)}}
	default:
		for i := range d.m.Len(t) {
			for _, member := range d.leaves(d.m.Member(t, i)) {
				l.leaves = append(l.leaves, leaf{member.kind, d.memberOffset(t, i) + member.offset})
			}
		}
	}
	return l.leaves
}

// firstScalar returns how many scalars come before the member that a path of indices names.
func (d *decoder) firstScalar(t module.Type, path []module.Value) int {
	var first uint64
	for _, step := range path {
		if d.m.Kind(t) == module.StructType {
			for _, field := range d.m.Fields(t)[:step.Index()] {
				first += d.layoutOf(field).scalars
			}
		} else {
			first += uint64(step.Index()) * d.layoutOf(d.m.Elem(t)).scalars
		}
		t = d.m.Member(t, step.Index())
	}
	return int(first)
}
