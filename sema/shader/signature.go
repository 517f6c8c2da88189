package shader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
)

// A signature has 32 registers of four components, besides a few system values
// that have none.
const (
	maxSignatureRows    = 32
	maxSignatureScalars = 2 * 4 * maxSignatureRows
)

var (
	warnOverridden      = diag.Kind{Name: "inline-asm"} // so dxc names it
	warnSystemValueType = diag.Kind{Name: "system-value-type", Extra: true}
	warnLegacySemantic  = diag.Kind{Name: "legacy-semantic", Extra: true}
)

// Port is a value that enters or leaves a shader, or a part of one. A leaf is a
// scalar, a vector or a matrix. All the copies of a leaf in the arrays around it
// share one element, as its rows; but a pixel shader's outputs cannot be indexed,
// so there each has its own.
type Port struct {
	Type *types.Type
	// Parts has a port for each of a struct's Members. For an array it has one for
	// all the elements or, in a pixel shader's output, one for each. It is empty if
	// the type holds nothing.
	Parts []*Port
	Point abi.SigPoint

	// The rest describes a leaf.

	// Element describes the leaf, whether or not a signature lists it.
	Element *abi.Element
	// ID is the index of Element in its signature, unless the leaf is Computed.
	ID int
	// Computed marks a system value that is read by an operation of its own. Axes
	// counts its components if it is a vector; any further ones are zero.
	Computed bool
	Axes     int
	// RowMajor says that the rows of a matrix, not its columns, are the rows of Element.
	RowMajor bool
}

// declaration is a parameter, a result or a field.
type declaration struct {
	t *types.Type
	*types.Annotations
	pos source.Pos
}

var noAnnotations types.Annotations

// declarationOf returns v as if it had the type t.
func declarationOf(v *sema.Var, t *types.Type) declaration {
	return declaration{t, v.Annotations, v.Pos}
}

// inherited is what a part of a value takes from the declarations around it.
type inherited struct {
	point         abi.SigPoint
	copies        int // the product of the lengths of the arrays
	semantic      types.Semantic
	inStruct      bool // the semantic is that of a struct around the part
	interpolation abi.Interpolation
	precise       bool
	attrs         types.Attrs
	pos           source.Pos
}

// semanticUse is an element, and the place where its semantic is taken.
type semanticUse struct {
	point   abi.SigPoint
	element *abi.Element
}

// connect flattens d into elements of the signature at point.
func (b *entryBuilder) connect(d declaration, point abi.SigPoint, stream int) *Port {
	switch {
	case d.t.HasObject():
		b.diags.Errorf(b.fn.Pos, "a %s shader cannot take or give a value of type '%s'", b.entry.Stage, d.t).Notef(d.pos, "declared here")
	case d.t.Leaves() > maxSignatureScalars || d.t.IsArray() && d.t.Len == types.Unsized:
		b.diags.Errorf(d.pos, "'%s' is too large for a signature of %d registers", d.t, maxSignatureRows)
	default:
		p := b.declare(d, inherited{point: point, copies: 1})
		b.addElements(p, stream, d.Semantic.Pos)
		return p
	}
	return &Port{Type: d.t, Point: point}
}

// declare makes the port of d. The outermost semantic covers all that is inside it.
func (b *entryBuilder) declare(d declaration, in inherited) *Port {
	in.pos, in.attrs = d.pos, d.Attrs
	if d.Annotations != b.fn.Annotations {
		b.checkVulkanAttributes(d.Attrs)
	}
	if mode := layout.Interpolation(d.Modifiers); mode != abi.UndefinedInterpolation {
		in.interpolation = mode
	}
	in.precise = in.precise || d.Modifiers&types.Precise != 0 ||
		slices.ContainsFunc(b.Options.PreciseOutputs, func(name string) bool { return strings.EqualFold(name, d.Semantic.Name) })
	if d.Semantic.Name == "" {
		return b.port(d.t, in)
	}
	if in.semantic.Name != "" {
		b.diags.Warnf(warnOverridden, d.Semantic.Pos, "semantic '%s' on field overridden by function or enclosing type", d.Semantic.Name)
		return b.port(d.t, in)
	}
	in.semantic = d.Semantic
	p := b.port(d.t, in)
	_, index := splitSemantic(d.Semantic.Name)
	for range in.copies {
		index = p.number(index)
	}
	return p
}

func (b *entryBuilder) port(t *types.Type, in inherited) *Port {
	p := &Port{Type: t, Point: in.point}
	switch {
	case t.Leaves() == 0:
	case t.IsArray() && in.point == abi.PSOut:
		for range t.Len {
			p.Parts = append(p.Parts, b.port(t.Elem, in))
		}
	case t.IsArray():
		in.copies *= t.Len
		p.Parts = []*Port{b.port(t.Elem, in)}
	case t.IsStruct():
		in.inStruct = in.semantic.Name != ""
		p.Parts = make([]*Port, len(t.Struct.Members))
		if base := t.Struct.Base; base != nil {
			p.Parts[0] = b.port(base, in)
		}
		for _, f := range t.Struct.Fields {
			if p.Parts[f.Member] == nil { // bit-fields share a member
				p.Parts[f.Member] = b.declare(declaration{t.Struct.Members[f.Member], f.Annotations, f.Pos}, in)
			}
		}
	default:
		p.RowMajor = t.IsRowMajor()
		if b.Layout.Vulkan { // each row has a location, but a single column is a vector
			p.RowMajor = t.Cols > 1
		}
		p.Element = newElement(p, in, b.Layout.Vulkan)
	}
	return p
}

// shape returns the rows and columns that one copy of a leaf takes in a signature.
func (p *Port) shape() (rows, cols int) {
	t := p.Type
	if t.IsMatrix() && !p.RowMajor {
		return t.Cols, t.Rows
	}
	return t.Rows, t.Cols
}

func newElement(p *Port, in inherited, vulkan bool) *abi.Element {
	rows, cols := p.shape()
	e := &abi.Element{
		Pos:           in.pos,
		Component:     layout.Component(p.Type),
		Interpolation: in.interpolation,
		Rows:          uint8(min(rows*in.copies, maxSignatureRows+1)),
		Cols:          uint8(cols),
		Precise:       in.precise,
		StartRow:      -1,
		StartCol:      -1,
	}
	e.Name, _ = splitSemantic(in.semantic.Name)
	if vulkan {
		e.Vulkan = vulkanElement(in.attrs)
		if !in.inStruct {
			e.Vulkan.Semantic = in.semantic.Name
		}
	}
	return e
}

// number gives the rows of one copy of p the semantic indices from index
// onwards, in the order of memory, and returns the next one.
func (p *Port) number(index uint32) uint32 {
	if p.Element != nil {
		rows, _ := p.shape()
		for range rows {
			p.Element.Indices = append(p.Element.Indices, index)
			index++
		}
		return index
	}
	repeats := 1
	if p.Type.IsArray() && len(p.Parts) == 1 {
		repeats = p.Type.Len
	}
	for range repeats {
		for _, part := range p.Parts {
			index = part.number(index)
		}
	}
	return index
}

// splitSemantic returns "UV" and 3 for "UV3".
func splitSemantic(semantic string) (name string, index uint32) {
	name = strings.TrimRight(semantic, "0123456789")
	if name == semantic {
		return name, 0
	}
	n, _ := strconv.ParseUint(semantic[len(name):], 10, 32) // the largest index if there are too many digits
	return name, uint32(n)
}

// addElements adds the leaves of p to their signature. written is the place of
// the semantic on the parameter or result itself, if it has one.
func (b *entryBuilder) addElements(p *Port, stream int, written source.Pos) {
	switch {
	case p.Element != nil:
		p.Element.Stream = uint8(stream)
		b.addElement(p, written)
	case p.Type.IsArray(): // dxc lists an array of render targets from its end
		for _, part := range slices.Backward(p.Parts) {
			b.addElements(part, stream, written)
		}
	default:
		for _, part := range p.Parts {
			b.addElements(part, stream, written)
		}
	}
}

func (b *entryBuilder) addElement(p *Port, written source.Pos) {
	e := p.Element
	role := b.interpret(p, written)
	if role == abi.NotAvailable {
		return
	}
	b.interpolate(e, p.Point)
	if b.Layout.Vulkan && e.Vulkan.Semantic == "" {
		e.Vulkan.Semantic = e.Name + strconv.FormatUint(uint64(e.Indices[0]), 10)
	}
	signature := b.signature(p.Point)
	if b.inPatchConstants() && (p.Point == abi.HSCPIn || p.Point == abi.HSCPOut) {
		b.shareElement(p, *signature)
		return
	}
	p.Computed = role == abi.NotInSignature || role == abi.AsShadow
	b.checkElement(p, role)
	b.take(e, p.Point)
	if role != abi.NotInSignature {
		p.ID = len(*signature)
		*signature = append(*signature, e)
	}
}

// signature returns the signature that holds the elements of a point.
func (b *entryBuilder) signature(point abi.SigPoint) *[]*abi.Element {
	switch _, outputs, patch := abi.SigPoints(b.entry.Stage); point {
	case outputs:
		return &b.entry.Outputs
	case patch:
		return &b.entry.Patch
	}
	return &b.entry.Inputs
}

// shareElement connects a leaf of a patch constant function's patch to the hull
// shader's element of the same semantic.
func (b *entryBuilder) shareElement(p *Port, signature []*abi.Element) {
	e := p.Element
	p.ID = slices.IndexFunc(signature, func(other *abi.Element) bool {
		return strings.EqualFold(other.Name, e.Name) && other.Indices[0] == e.Indices[0]
	})
	if p.ID < 0 {
		b.diags.Errorf(b.fn.Pos, "the patch constant function reads %s%d, which the hull shader's control points lack", e.Name, e.Indices[0]).
			Notef(e.Pos, "declared here")
		return
	}
	if hull := signature[p.ID]; e.Rows > hull.Rows || e.Cols > hull.Cols {
		b.diags.Errorf(b.fn.Pos, "the patch constant function reads more of %s%d than the hull shader declares", e.Name, e.Indices[0]).
			Notef(e.Pos, "declared here").Notef(hull.Pos, "the hull shader declares it here")
	}
}

// take refuses a semantic that is already in use at the same point.
func (b *entryBuilder) take(e *abi.Element, point abi.SigPoint) {
	if len(b.taken) > 4*maxSignatureScalars {
		b.diags.Fatalf(e.Pos, "too many inputs and outputs for signatures of %d registers", maxSignatureRows)
		return
	}
	for _, use := range b.taken {
		other := use.element
		if use.point != point || other.Stream != e.Stream {
			continue
		}
		if isCoverage(e) && isCoverage(other) && e.System != other.System {
			b.diags.Errorf(b.fn.Pos, "pixel shader inputs SV_Coverage and SV_InnerCoverage are mutually exclusive").Notef(e.Pos, "declared here")
		}
		if e.System.At(point) == abi.NotInSignature || len(other.Name) != len(e.Name) || !strings.EqualFold(other.Name, e.Name) {
			continue
		}
		if i := slices.IndexFunc(e.Indices, func(n uint32) bool { return slices.Contains(other.Indices, n) }); i >= 0 {
			b.diags.Errorf(b.fn.Pos, "semantic '%s' has overlapping semantic index at %d", e.Name, e.Indices[i]).
				Notef(e.Pos, "used here").Notef(other.Pos, "first used here")
			return
		}
	}
	b.taken = append(b.taken, semanticUse{point, e})
}

func isCoverage(e *abi.Element) bool {
	return e.System == abi.SVCoverage || e.System == abi.SVInnerCoverage
}

// find returns the first element that is the given system value, or nil.
func find(signature []*abi.Element, system abi.SystemValue) *abi.Element {
	for _, e := range signature {
		if e.System == system {
			return e
		}
	}
	return nil
}
