package rootsig

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// Usage is what one compiled shader needs from a signature.
type Usage struct {
	Stage target.Stage
	// Resources holds those that the shader uses, with their registers assigned.
	Resources                 []*abi.Resource
	ResourceHeap, SamplerHeap HeapUse
	// BytesRead, if not nil, returns the end of the last word that the shader
	// reads from a constant buffer.
	BytesRead func(*abi.Resource) uint32
}

// HeapUse says whether a shader indexes a descriptor heap, and where first.
type HeapUse struct {
	Used bool
	Pos  source.Pos
}

// stageAccess returns the visibility that singles out a stage and the flag that denies it.
func stageAccess(stage target.Stage) (Visibility, uint32) {
	switch stage {
	case target.Vertex:
		return VisibleVertex, DenyVertex
	case target.Hull:
		return VisibleHull, DenyHull
	case target.Domain:
		return VisibleDomain, DenyDomain
	case target.Geometry:
		return VisibleGeometry, DenyGeometry
	case target.Pixel:
		return VisiblePixel, DenyPixel
	case target.Amplification:
		return VisibleAmplification, DenyAmplification
	case target.Mesh:
		return VisibleMesh, DenyMesh
	}
	return VisibleAll, 0
}

// CheckShader reports each need of the shader that the signature does not meet.
// The signature must be free of errors.
func (l Located) CheckShader(u Usage, diags *diag.List) {
	own, deny := stageAccess(u.Stage)
	all := l.sortedBindings()
	visible := slices.DeleteFunc(slices.Clone(all), func(e *Element) bool {
		return e.Visibility != VisibleAll && e.Visibility != own
	})
	for _, r := range u.Resources {
		need := clauseFor(r)
		switch e := holder(visible, &need); {
		case l.Flags()&deny != 0:
			diags.Errorf(r.Pos, "%s is denied to %s shaders by the root signature", resourceText(r), u.Stage).
				Notef(l.start(l.flagsElement().Span), "remove %s", valueText(pRootFlags, deny))
		case e == nil:
			l.notVisible(r, u.Stage, all, diags)
		// An unsized array needs only its first register.
		case need.Count != Unbounded && e.Last() < need.Last():
			diags.Errorf(r.Pos, "%s is only partly bound by the root signature", resourceText(r)).
				Notef(l.start(e.Span), "this %s covers %s; one clause must cover the whole array, as in %s",
					e.Name(), e.rangeText(), tableFor(need, own))
		case e.Kind == Descriptor && needsDescriptor(r) != "":
			diags.Errorf(r.Pos, "%s cannot be a root descriptor, because it %s", resourceText(r), needsDescriptor(r)).
				Notef(l.start(e.Span), "replace this with %s", tableFor(need, e.Visibility))
		case e.Kind == RootConstants && u.BytesRead != nil && uint64(r.Size) > 4*uint64(e.Count):
			l.checkConstants(r, e, u.BytesRead(r), diags)
		}
	}
	l.checkHeap(u.ResourceHeap, "ResourceDescriptorHeap", ResourceHeapIndexed, diags)
	l.checkHeap(u.SamplerHeap, "SamplerDescriptorHeap", SamplerHeapIndexed, diags)
}

// holder returns the element that binds need's first register, among sorted
// elements that do not overlap.
func holder(sorted []*Element, need *Element) *Element {
	i, exact := slices.BinarySearchFunc(sorted, need, compareBindings)
	if !exact {
		i--
	}
	if i >= 0 && sorted[i].holds(need) {
		return sorted[i]
	}
	return nil
}

func (e *Element) holds(need *Element) bool {
	return e.Class == need.Class && e.Space == need.Space && e.Register <= need.Register && need.Register <= e.Last()
}

// Binder returns the first element that binds the resource's first register, or nil.
func (s *Signature) Binder(r *abi.Resource) *Element {
	need := clauseFor(r)
	for e := range s.Bindings {
		if e.holds(&need) {
			return e
		}
	}
	return nil
}

func (l Located) notVisible(r *abi.Resource, stage target.Stage, all []*Element, diags *diag.List) {
	if diags.Stopped() {
		return
	}
	need := clauseFor(r)
	own, _ := stageAccess(stage)
	if i := slices.IndexFunc(all, func(e *Element) bool { return e.holds(&need) }); i >= 0 {
		diags.Errorf(r.Pos, "%s is not visible to %s shaders in the root signature", resourceText(r), stage).
			Notef(l.start(all[i].Span), "this %s has %s; make it %s", all[i].Name(),
				valueText(pVisibility, uint32(all[i].Visibility)), valueText(pVisibility, uint32(VisibleAll)))
		return
	}
	var last Span
	if n := len(l.Elements); n > 0 {
		last = l.Elements[n-1].Span
	}
	diags.Errorf(r.Pos, "%s is not bound by the root signature", resourceText(r)).
		Notef(l.start(last), "add %s to the root signature", elementFor(r, own))
}

// elementFor returns the text of the root element that best binds just r.
func elementFor(r *abi.Resource, v Visibility) string {
	if !suitsRoot(r) {
		return tableFor(clauseFor(r), v)
	}
	root := descriptorFor(clauseFor(r), v)
	return root.String()
}

func (l Located) checkHeap(use HeapUse, heap string, flag uint32, diags *diag.List) {
	if !use.Used || l.Flags()&flag != 0 {
		return
	}
	name := valueText(pRootFlags, flag)
	d := diags.Errorf(use.Pos, "%s needs the root flag %s", heap, name)
	if e := l.flagsElement(); e != nil {
		d.Notef(l.start(e.Span), "add it to these flags")
	} else {
		d.Notef(l.start(Span{0, 1}), "add RootFlags(%s) to the root signature", name)
	}
}

func (l Located) checkConstants(r *abi.Resource, e *Element, read uint32, diags *diag.List) {
	words := (read + 3) / 4
	if words <= e.Count {
		return
	}
	name, pos := memberAt(r, read-1)
	diags.Warnf(warning(WarnShortConstants), pos, "'%s' is read, but lies past the end of the root constants", name).
		Notef(l.start(e.Span), "this RootConstants supplies %d of the %d values that are needed", e.Count, words)
}

// memberAt returns the innermost struct member of a buffer that holds the byte at offset.
func memberAt(r *abi.Resource, offset uint32) (string, source.Pos) {
	var path []string
	if !r.IsBlock() {
		path = append(path, r.Name)
	}
	pos := r.Pos
	for t := r.Element; t != nil; {
		i := slices.IndexFunc(t.Fields, func(f abi.Field) bool { return f.Offset <= offset && offset-f.Offset < f.Type.Size })
		if i < 0 {
			break
		}
		f := &t.Fields[i]
		if !f.Base {
			path, pos = append(path, f.Name), f.Pos
		}
		t, offset = f.Type, offset-f.Offset
	}
	if len(path) == 0 {
		return r.Name, pos
	}
	return strings.Join(path, "."), pos
}

// needsDescriptor says why an address is not enough to bind r, or returns "".
func needsDescriptor(r *abi.Resource) string {
	switch {
	case r.Class == abi.Sampler:
		return "is a sampler"
	case r.HasCounter:
		return "has a counter"
	case r.Class == abi.CBV, r.Kind == abi.RawBuffer, r.Kind == abi.StructuredBuffer, r.Kind == abi.AccelerationStructure:
		return ""
	}
	return "is not a raw or structured buffer"
}

// suitsRoot reports whether r is best bound as a root descriptor. Other buffers
// could be, but would lose their bounds checks.
func suitsRoot(r *abi.Resource) bool {
	return r.Binding.Count == 1 && (r.Class == abi.CBV || r.Kind == abi.AccelerationStructure)
}

func resourceText(r *abi.Resource) string {
	need := clauseFor(r)
	if r.Name == "" {
		return "the resource at " + need.rangeText()
	}
	return "'" + r.Name + "' (" + need.rangeText() + ")"
}

// clauseFor returns the clause that binds just r.
func clauseFor(r *abi.Resource) Element {
	e := NewElement(Clause, r.Class)
	e.Register, e.Space, e.Count = r.Binding.Register, r.Binding.Space, r.Binding.Count
	return e
}

func descriptorFor(clause Element, v Visibility) Element {
	e := NewElement(Descriptor, clause.Class)
	e.Register, e.Space, e.Visibility = clause.Register, clause.Space, v
	return e
}

func tableFor(clause Element, v Visibility) string {
	return (&Element{Kind: Table, Visibility: v, Clauses: []Element{clause}}).String()
}
