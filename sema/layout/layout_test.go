package layout

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema/types"
)

func structOf(members ...*types.Type) *types.Type {
	s := &types.Struct{Name: "S"}
	for _, m := range members {
		s.Fields = append(s.Fields, &types.Field{Type: m, Annotations: new(types.Annotations)})
	}
	t := types.NewStruct(s)
	t.Finish()
	return t
}

func TestStructs(t *testing.T) {
	var tab types.Table
	float, half, double := types.Float.Type(), types.Float16.Type(), types.Double.Type()
	float2, float3 := tab.Vector(types.Float, 2), tab.Vector(types.Float, 3)
	columns := tab.Matrix(types.Float, 2, 3)
	rows := tab.WithMods(columns, types.RowMajor)
	texture := tab.Object(types.Texture2D, float, 0)

	for _, c := range []struct {
		name    string
		rule    Rule
		members []*types.Type
		offsets []uint32
		size    uint32
	}{
		{"a vector fills a row", Rows, []*types.Type{float, float3}, []uint32{0, 4}, 16},
		{"a vector does not straddle", Rows, []*types.Type{float2, float3}, []uint32{0, 16}, 28},
		{"an array's last row is shared", Rows, []*types.Type{float, tab.Array(float2, 2), float}, []uint32{0, 16, 40}, 44},
		{"a struct's last row is shared", Rows, []*types.Type{float, structOf(float), float}, []uint32{0, 16, 20}, 24},
		{"columns", Rows, []*types.Type{float, columns, float}, []uint32{0, 16, 56}, 60},
		{"rows", Rows, []*types.Type{float, rows, float}, []uint32{0, 16, 44}, 48},
		{"one column is a vector", Rows, []*types.Type{float, tab.Matrix(types.Float, 3, 1)}, []uint32{0, 4}, 16},
		{"one row is aligned as columns would be", Rows, []*types.Type{float, tab.WithMods(tab.Matrix(types.Float, 1, 2), types.RowMajor)}, []uint32{0, 16}, 24},
		{"wide columns take two rows", Rows, []*types.Type{tab.Matrix(types.Double, 3, 2), float}, []uint32{0, 56}, 60},
		{"scalars are aligned", Rows, []*types.Type{half, float, half, double}, []uint32{0, 4, 8, 16}, 24},
		{"an object takes no room", Rows, []*types.Type{float, texture, float}, []uint32{0, 4, 4}, 8},
		{"tight", Natural, []*types.Type{float2, float3, columns}, []uint32{0, 8, 20}, 44},
		{"padded to its alignment", Natural, []*types.Type{half, double, half}, []uint32{0, 8, 16}, 24},
		{"an empty struct", Natural, []*types.Type{half, structOf(), half}, []uint32{0, 2, 2}, 4},
		{"std140", Std140, []*types.Type{float, float3, tab.Array(float, 2), float}, []uint32{0, 16, 32, 64}, 80},
		{"std140 matrix", Std140, []*types.Type{columns, float}, []uint32{0, 48}, 64},
		{"std430", Std430, []*types.Type{float, float3, tab.Array(float, 2), float}, []uint32{0, 16, 28, 36}, 48},
		{"std430 matrix", Std430, []*types.Type{float, columns, float}, []uint32{0, 8, 32}, 40},
		{"relaxed", RelaxedStd140, []*types.Type{float, float3, float, float2, float2}, []uint32{0, 4, 16, 20, 32}, 48},
		{"relaxed array", RelaxedStd430, []*types.Type{float, tab.Array(float3, 2)}, []uint32{0, 16}, 48},
	} {
		e := Engine{Native16: true}
		s := structOf(c.members...)
		if offsets, size := e.Offsets(s, c.rule), e.Of(s, c.rule).Size; !slices.Equal(offsets, c.offsets) || size != c.size {
			t.Errorf("%s: offsets %v and size %d, want %v and %d", c.name, offsets, size, c.offsets, c.size)
		}
	}
}

func TestBlocks(t *testing.T) {
	float, min16 := types.Float.Type(), types.Min16Float.Type()
	for _, c := range []struct {
		name    string
		vars    []Variable
		offsets []uint32
		size    uint32
	}{
		{"precisions do not share a row", []Variable{{Type: float}, {Type: min16}, {Type: min16}, {Type: float}}, []uint32{0, 16, 20, 32}, 36},
		{"the unplaced follow the placed", []Variable{{Type: float}, {Type: float, Offset: 36, Placed: true}}, []uint32{40, 36}, 44},
		{"an empty struct starts no row", []Variable{{Type: float}, {Type: structOf()}, {Type: float}}, []uint32{0, 4, 4}, 8},
	} {
		block := new(Engine).Block("B", c.vars, Rows)
		var offsets []uint32
		for _, f := range block.Fields {
			offsets = append(offsets, f.Offset)
		}
		if !slices.Equal(offsets, c.offsets) || block.Size != c.size {
			t.Errorf("%s: offsets %v and size %d, want %v and %d", c.name, offsets, block.Size, c.offsets, c.size)
		}
	}
}

func TestVulkanOffset(t *testing.T) {
	s := structOf(types.Float.Type(), types.Float.Type(), types.Float.Type())
	s.Struct.Fields[1].Attrs = types.Attrs{{Name: "vk::offset", Args: []types.AttrArg{{Int: 32}}}}
	for vulkan, want := range map[bool][]uint32{false: {0, 4, 8}, true: {0, 32, 36}} {
		e := Engine{Vulkan: vulkan}
		if got := e.Offsets(s, Natural); !slices.Equal(got, want) {
			t.Errorf("Vulkan %v: offsets %v, want %v", vulkan, got, want)
		}
	}
}

func TestSizesDoNotWrap(t *testing.T) {
	var tab types.Table
	huge := tab.Array(tab.Array(types.Double.Type(), 1<<30), 1<<30)
	for rule := Natural; rule <= RelaxedStd430; rule++ {
		if size := new(Engine).Of(structOf(huge, huge, types.Float.Type()), rule).Size; size != TooLarge {
			t.Errorf("rule %d: size %d, want TooLarge", rule, size)
		}
	}
}

func drawType(t *rapid.T, tab *types.Table, depth int) *types.Type {
	scalar := rapid.SampledFrom([]types.Scalar{types.Bool, types.Float16, types.Float, types.Double}).Draw(t, "scalar")
	size := rapid.IntRange(1, 4)
	switch rapid.IntRange(0, 2+2*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return scalar.Type()
	case 1:
		return tab.Vector(scalar, size.Draw(t, "length"))
	case 2:
		orientation := rapid.SampledFrom([]types.Mods{0, types.RowMajor}).Draw(t, "orientation")
		return tab.WithMods(tab.Matrix(scalar, size.Draw(t, "rows"), size.Draw(t, "cols")), orientation)
	case 3:
		return tab.Array(drawType(t, tab, depth-1), size.Draw(t, "length"))
	}
	members := make([]*types.Type, size.Draw(t, "members"))
	for i := range members {
		members[i] = drawType(t, tab, depth-1)
	}
	return structOf(members...)
}

// visitScalars gives the offset and size of every scalar of t, in the order of memory.
func visitScalars(t *abi.Type, offset uint32, visit func(offset, size uint32)) {
	for i := range t.Len {
		visitScalars(t.Elem, offset+i*t.Stride, visit)
	}
	for _, f := range t.Fields {
		visitScalars(f.Type, offset+f.Offset, visit)
	}
	vectors, length := stored(t)
	size := uint32(t.Component.Bits() / 8)
	for i := range vectors * length {
		visit(offset+i/length*t.Stride+i%length*size, size)
	}
}

func TestScalarsAreAlignedAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := Engine{Native16: true}
		rule := Rule(rapid.IntRange(int(Natural), int(RelaxedStd430)).Draw(t, "rule"))
		placed := e.Of(drawType(t, new(types.Table), 3), rule)
		var end uint32
		visitScalars(placed, 0, func(offset, size uint32) {
			if offset < end || offset%size != 0 {
				t.Fatalf("a scalar of %d bytes is at %d, after one that ends at %d", size, offset, end)
			}
			end = offset + size
		})
		if end > placed.Size {
			t.Fatalf("the scalars end at %d, past the size %d", end, placed.Size)
		}
	})
}
