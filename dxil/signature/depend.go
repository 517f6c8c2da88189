package signature

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/target"
)

// Dependencies tells which outputs each input can affect. A component's number
// is four times its register plus its column. A mask has a bit for each output
// component; a map has such a mask for each input component.
type Dependencies struct {
	// ViewToOutputs and ViewToPatch are masks, and are empty unless the shader
	// reads SV_ViewID.
	ViewToOutputs [4][]uint32
	ViewToPatch   []uint32

	InputsToOutputs [4][]uint32
	InputsToPatch   []uint32 // hull shaders
	PatchToOutputs  []uint32 // domain shaders
}

// MaskWords returns the length of a mask over the given number of registers.
func MaskWords(rows int) int { return (rows + 7) / 8 }

// RunsPerSample reports whether a pixel shader's inputs make it run once for
// each sample.
func RunsPerSample(entry *abi.Entry) bool {
	return slices.ContainsFunc(entry.Inputs, func(e *abi.Element) bool {
		return e.Interpolation.IsSample() || e.System == abi.SVSampleIndex
	})
}

// Access is a load or store of one column of an element.
type Access struct {
	Element *abi.Element
	Col     int
	// Row is counted from the element's first, or is AnyRow.
	Row int
}

// AnyRow is the row of an access that computes it at run time.
const AnyRow = -1

// AccessOf returns the column that a call to a signature operation names, given
// the call's arguments. It reports false for other operations.
func AccessOf(m *module.Module, entry *abi.Entry, code op.Code, args []module.Value) (Access, bool) {
	var elements []*abi.Element
	switch code {
	case op.LoadInput, op.EvalSnapped, op.EvalSampleIndex, op.EvalCentroid, op.AttributeAtVertex:
		elements = entry.Inputs
	case op.StoreOutput, op.StoreVertexOutput, op.LoadOutputControlPoint:
		elements = entry.Outputs
	case op.LoadPatchConstant, op.StorePatchConstant, op.StorePrimitiveOutput:
		elements = entry.Patch
	default:
		return Access{}, false
	}
	id, fixedID := m.Uint(args[1])
	col, fixedCol := m.Uint(args[3])
	if !fixedID || !fixedCol || id >= uint64(len(elements)) || col >= uint64(elements[id].Cols) {
		return Access{}, false
	}
	a := Access{elements[id], int(col), AnyRow}
	if row, ok := m.Uint(args[2]); ok && row < uint64(a.Element.Rows) {
		a.Row = int(row)
	}
	return a, true
}

// eachComponent calls visit with the number of each component that a may reach.
func (a Access) eachComponent(visit func(component int)) {
	e := a.Element
	for row := range int(e.Rows) {
		if e.Allocated() && (a.Row == AnyRow || a.Row == row) {
			visit(4*(int(e.StartRow)+row) + int(e.StartCol) + a.Col)
		}
	}
}

// Trace finds the dependencies of an entry point whose signatures are packed.
// It follows data, control flow and the shader's own memory, but not resources.
func Trace(m *module.Module, entry *abi.Entry, usesViewID bool) Dependencies {
	t := tracer{m: m, entry: entry, inputs: 4 * Rows(entry.Inputs, 0)}
	if entry.Stage == target.Domain {
		t.patchInputs = 4 * Rows(entry.Patch, 0)
	}
	views := 0
	if usesViewID {
		views = 1
	}
	for stream := range Streams(entry.Stage) {
		words := MaskWords(Rows(entry.Outputs, stream))
		t.ViewToOutputs[stream] = make([]uint32, views*words)
		t.InputsToOutputs[stream] = make([]uint32, t.inputs*words)
	}
	t.PatchToOutputs = make([]uint32, t.patchInputs*MaskWords(Rows(entry.Outputs, 0)))
	if PatchSide(entry.Stage) == Written {
		words := MaskWords(Rows(entry.Patch, 0))
		t.ViewToPatch, t.InputsToPatch = make([]uint32, views*words), make([]uint32, t.inputs*words)
	}
	if t.inputs+t.patchInputs+views > 0 {
		t.trace(m.FuncNamed(entry.Function()))
		t.trace(m.FuncNamed(entry.Tessellation.PatchFunction))
	}
	return t.Dependencies
}

// tracer numbers the sources that a value can depend on: the input components,
// then a domain shader's patch constants, then the view ID.
type tracer struct {
	m                   *module.Module
	entry               *abi.Entry
	inputs, patchInputs int
	Dependencies
}

func (t *tracer) viewSource() int { return t.inputs + t.patchInputs }

func (t *tracer) trace(f *module.Function) {
	if f == nil || f.IsDeclaration() {
		return
	}
	type store struct {
		instr int
		Access
		patch bool
	}
	stores := make([]store, 0, 16)
	g := newFlowGraph(t.m, f, t.viewSource()+1)
	for i := range f.Instrs {
		code, ok := op.Of(t.m, f, &f.Instrs[i])
		if code == op.ViewID {
			g.addSource(i, t.viewSource())
		}
		if !ok {
			continue
		}
		access, ok := AccessOf(t.m, t.entry, code, f.Args(&f.Instrs[i]))
		switch {
		case !ok:
		case f.Instrs[i].Type == module.Void:
			stores = append(stores, store{i, access, code == op.StorePatchConstant || code == op.StorePrimitiveOutput})
		default:
			access.eachComponent(func(component int) { t.addLoad(g, i, code, component) })
		}
	}
	for _, s := range stores {
		g.eachSource(s.instr, func(source int) {
			s.eachComponent(func(component int) {
				if mask := t.mask(source, s.patch, s.Element.Stream); mask != nil {
					mask[component/32] |= 1 << (component % 32)
				}
			})
		})
	}
}

func (t *tracer) addLoad(g *flowGraph, instr int, code op.Code, component int) {
	switch code {
	case op.LoadPatchConstant:
		if t.patchInputs > 0 {
			g.addSource(instr, t.inputs+component)
		}
	case op.LoadOutputControlPoint:
		// The patch constant function reads what the control point phase wrote.
		for source := range t.viewSource() + 1 {
			if mask := t.mask(source, false, 0); mask != nil && mask[component/32]>>(component%32)&1 != 0 {
				g.addSource(instr, source)
			}
		}
	case op.LoadInput:
		g.addSource(instr, component)
	}
}

// mask returns the outputs or patch constants that a source affects, or nil if
// that is not recorded.
func (t *tracer) mask(source int, patch bool, stream uint8) []uint32 {
	view, table, rows := t.ViewToOutputs[stream&3], t.InputsToOutputs[stream&3], t.inputs
	if patch {
		view, table = t.ViewToPatch, t.InputsToPatch
	}
	switch {
	case source == t.viewSource():
		table, rows, source = view, 1, 0
	case source >= t.inputs:
		table, rows, source = t.PatchToOutputs, t.patchInputs, source-t.inputs
	}
	if len(table) == 0 {
		return nil
	}
	words := len(table) / rows
	return table[source*words:][:words]
}

// Serialize returns the dependencies as the dx.viewIdState metadata holds them,
// or nil if the entry point has no packed elements.
func (d *Dependencies) Serialize(entry *abi.Entry) []uint32 {
	inputs, patch := components(entry.Inputs, 0), components(entry.Patch, 0)
	// These maps end at the last component in use, not at the end of its register.
	trim := func(table []uint32, sources, outputs int) []uint32 { return table[:sources*((outputs+31)/32)] }
	words := append(make([]uint32, 0, 8+inputs), uint32(inputs))
	for stream := range Streams(entry.Stage) {
		outputs := components(entry.Outputs, stream)
		words = append(append(words, uint32(outputs)), d.ViewToOutputs[stream]...)
		words = append(words, trim(d.InputsToOutputs[stream], inputs, outputs)...)
	}
	switch entry.Stage {
	case target.Hull, target.Mesh:
		words = append(append(words, uint32(patch)), d.ViewToPatch...)
		words = append(words, trim(d.InputsToPatch, inputs, patch)...)
	case target.Domain:
		words = append(append(words, uint32(patch)), trim(d.PatchToOutputs, patch, components(entry.Outputs, 0))...)
	}
	if slices.Max(words) == 0 {
		return nil
	}
	return words
}

// components returns one more than the number of a stream's last component.
func components(elements []*abi.Element, stream int) int {
	end := 0
	for _, e := range elements {
		if e.Allocated() && int(e.Stream) == stream {
			end = max(end, 4*(int(e.StartRow)+int(e.Rows)-1)+int(e.StartCol)+int(e.Cols))
		}
	}
	return end
}
