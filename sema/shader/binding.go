package shader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
)

// maxRegisters bounds the register annotations of one declaration.
const maxRegisters = 64

var warnMixedPacking = diag.Kind{Name: "packoffset-mix"}

// checkBindings checks the register and packoffset annotations of all globals.
func (u *Unit) checkBindings() {
	for _, v := range u.Program.Globals {
		if len(v.Registers) > 0 {
			u.checkRegisters(v.Registers, registerLetters(v.Type.Innermost()))
		}
		if v.PackOffset != nil {
			u.checkPackOffset(v)
		}
		if v.Storage == sema.Uniform {
			u.checkUniform(v)
		}
		if u.Layout.Vulkan {
			u.checkVulkanGlobal(v)
		}
	}
	for _, b := range u.Program.Buffers {
		letter := "b"
		if b.Texture {
			letter = "t"
		}
		u.checkRegisters(b.Registers, letter)
		for _, r := range b.Registers {
			if r.Profile != "" {
				u.diags.Errorf(r.Pos, "user defined constant buffer slots cannot be target specific")
			}
		}
		u.checkPacking(b)
		u.checkVulkanAttributes(b.Attrs)
	}
}

// registerLetters returns the classes of register that dxc lets a type name, or
// "" if it may name any.
func registerLetters(t *types.Type) string {
	switch o := t.Object; {
	case t.IsNumeric() && t.Kind != types.KindEnum:
		return "bci"
	case o.IsSampler():
		return "st"
	case o == types.RWTexture2DMS, o == types.RWTexture2DMSArray, o == types.RaytracingAccelerationStructure, !o.IsResource():
		return ""
	case o.IsSRV() && o.IsTexture():
		return "ts"
	case o.IsSRV():
		return "t"
	case o.IsUAV():
		return "u"
	}
	return "b"
}

func (u *Unit) checkRegisters(registers []types.Register, letters string) {
	if len(registers) > maxRegisters {
		u.diags.Errorf(registers[maxRegisters].Pos, "a declaration has at most %d registers", maxRegisters)
		return
	}
	for i, r := range registers {
		if r.Class != 0 && letters != "" && strings.IndexByte(letters, r.Class) < 0 {
			u.diags.Errorf(r.Pos, "invalid register specification, expected '%s' binding", strings.Join(strings.Split(letters, ""), "' or '"))
		}
		if slices.ContainsFunc(registers[i+1:], func(later types.Register) bool {
			return later.Class == r.Class && later.Profile == r.Profile && later.Number != r.Number
		}) {
			u.diags.Errorf(r.Pos, "conflicting register semantics")
			return
		}
	}
}

func (u *Unit) checkPackOffset(v *sema.Var) {
	p, t := v.PackOffset, v.Type
	switch {
	case v.Buffer == nil && v.Storage == sema.Uniform || t.IsObject():
		u.diags.Errorf(p.Pos, "packoffset is only allowed on a constant in a constant buffer")
	case p.Component > 0 && (t.IsMatrix() || t.IsAggregate() || int(p.Component)+t.Components() > 4):
		u.diags.Errorf(p.Pos, "register or offset bind not valid: '%s' cannot start at this component", t)
	}
}

func (u *Unit) checkUniform(v *sema.Var) {
	inner := v.Type.Innermost()
	switch {
	case !u.IsResource(v):
		for _, r := range v.Registers {
			if r.HasSpace && v.Buffer == nil && !u.isOwnBlock(v) && inner.Object != types.Effect {
				u.diags.Errorf(r.Pos, "register space cannot be specified on global constants")
			}
		}
	case !v.Type.IsArray():
	case v.Type.Len == types.Unsized && u.Options.LegacyReservation:
		u.diags.Errorf(v.Pos, "unbounded resources are not supported with -flegacy-resource-reservation")
	case inner.Object.IsConstantView() && inner.Elem.HasObject() && v.Type.Leaves() != 1:
		u.diags.Errorf(v.Pos, "object types not supported in cbuffer/tbuffer view arrays")
	}
}

// span is the bytes that a member of a block takes.
type span struct {
	start, size uint32
	v           *sema.Var
}

// overlap returns the later-declared of two spans that share a byte, and the other.
func overlap(spans []span) (later, earlier *sema.Var) {
	spans = slices.DeleteFunc(spans, func(s span) bool { return s.size == 0 })
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(spans); i++ {
		if a, b := spans[i-1], spans[i]; b.start-a.start < a.size {
			if a.v.ID > b.v.ID {
				return a.v, b.v
			}
			return b.v, a.v
		}
	}
	return nil, nil
}

// checkPacking checks a block's packoffsets as far as dxc does if the block is
// unused: by the members' sizes without padding, and allowing equal offsets.
func (u *Unit) checkPacking(b *sema.Buffer) {
	if !slices.ContainsFunc(b.Vars, func(v *sema.Var) bool { return v.PackOffset != nil }) {
		return
	}
	spans, starts := make([]span, 0, len(b.Vars)), map[uint32]bool{}
	for _, v := range b.Vars {
		offset, placed := placeOf(v)
		if !placed {
			u.diags.Warnf(warnMixedPacking, b.Pos, "cannot mix packoffset elements with nonpackoffset elements in a cbuffer")
			return
		}
		if !starts[offset] {
			starts[offset], spans = true, append(spans, span{offset, layout.SizeOf(v.Type, u.Layout.Native16), v})
		}
	}
	u.checkOverlap(spans)
}

func (u *Unit) checkOverlap(spans []span) {
	if later, earlier := overlap(spans); later != nil {
		u.diags.Errorf(later.Pos, "packoffset overlap between '%s', '%s'", later.Name, earlier.Name).Notef(earlier.Pos, "declared here")
	}
}

// placeOf returns the offset that the source gives a constant: by packoffset in a
// block, and by a register of any class in $Globals.
func placeOf(v *sema.Var) (offset uint32, placed bool) {
	row, component := uint32(0), uint32(0)
	switch {
	case v.Buffer != nil && v.PackOffset != nil:
		row, component = v.PackOffset.Row, v.PackOffset.Component
	case v.Buffer == nil && len(v.Registers) > 0:
		row = v.Registers[len(v.Registers)-1].Number
	default:
		return 0, false
	}
	return min(row, layout.TooLarge/layout.RowSize)*layout.RowSize + 4*component, true
}

// bindingOf returns the binding that a declaration gives. The last register counts.
func (u *Unit) bindingOf(registers []types.Register) abi.Binding {
	b := abi.Binding{Count: 1}
	for _, r := range registers {
		// For Direct3D, a register without a space is in space 0, whatever -auto-binding-space says.
		b.Space, b.HasSpace = r.Space, r.HasSpace || r.Class != 0 && !u.Layout.Vulkan
		if r.Class != 0 {
			b.Register, b.HasRegister = r.Number, true
		}
	}
	return b
}
