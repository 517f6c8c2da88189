package shader

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// The limits that Direct3D sets on work graphs.
const (
	maxGridSide      = 1<<16 - 1
	maxGridGroups    = 1<<24 - 1
	maxNodeRecursion = 32
)

func (u *Unit) checkGrid(a *types.Attr) {
	groups := uint64(1)
	for i, arg := range a.Args {
		if arg.Int < 1 || arg.Int > maxGridSide {
			u.diags.Errorf(arg.Pos, "each size of '%s' must be from 1 to %d, not %d", a.Name, maxGridSide, arg.Int)
			return
		}
		groups *= uint64(number(a, i))
	}
	if groups > maxGridGroups {
		u.diags.Errorf(a.Pos, "'%s' allows at most %d thread groups, not %d", a.Name, maxGridGroups, groups)
	}
}

func launchOf(f *sema.Func) abi.Launch {
	return max(abi.Launch(word(last(f.Attrs, "nodelaunch"), launches[:])), abi.Broadcasting)
}

func (u *Unit) checkNode(f *sema.Func) {
	if u.isLibrary() && u.Program.Target.Model < target.SM68 {
		u.diags.Errorf(f.Pos, "node shaders need shader model 6.8")
	}
	launch := launchOf(f)
	switch threads := threadGroup(f); {
	case launch == abi.ThreadLaunch && threads != nil && triple(threads) != [3]uint32{1, 1, 1}:
		u.diags.Errorf(threads.Pos, "thread launch nodes must have a thread group size of (1,1,1)")
	case launch != abi.ThreadLaunch && threads == nil:
		u.diags.Errorf(f.Pos, "node shader '%s' with %s launch type requires 'numthreads' attribute", f.Name, launches[launch])
	}

	var input *sema.Var
	hasGrid := false
	for _, v := range f.Params {
		object := v.Type.Object
		if v.Type.Elem != nil && (object.IsNodeOutput() || object.IsNodeInput() && launch == abi.Broadcasting) {
			hasGrid = u.checkGridField(v.Type.Elem, nil) != nil && object.IsNodeInput() || hasGrid
		}
		u.checkNodeParameter(f, v, launch)
		if object.IsNodeInput() {
			if input != nil {
				u.diags.Errorf(v.Pos, "node shader '%s' may not have more than one input record", f.Name)
			}
			input = v
		}
	}

	fixed, largest := last(f.Attrs, "nodedispatchgrid"), last(f.Attrs, "nodemaxdispatchgrid")
	switch {
	case launch != abi.Broadcasting:
		for _, a := range [...]*types.Attr{fixed, largest} {
			if a != nil {
				u.diags.Errorf(a.Pos, "'%s' may only be used with broadcasting nodes", a.Name)
			}
		}
	case fixed == nil && largest == nil:
		u.diags.Errorf(f.Pos, "broadcasting node shader '%s' must have either the NodeDispatchGrid or NodeMaxDispatchGrid attribute", f.Name)
	case fixed != nil && largest != nil:
		u.diags.Errorf(largest.Pos, "node shader '%s' may not use both NodeMaxDispatchGrid and NodeDispatchGrid", f.Name)
	case largest != nil && !hasGrid:
		u.diags.Errorf(f.Pos, "broadcasting node shader '%s' with NodeMaxDispatchGrid must have an input record with an SV_DispatchGrid field", f.Name)
	}
	if !f.Result.IsVoid() {
		u.diags.Errorf(f.Pos, "return type for 'node' shaders must be void")
	}
}

func (u *Unit) checkNodeParameter(f *sema.Func, v *sema.Var, launch abi.Launch) {
	object, flags := v.Type.Object, NodeFlags(v.Type)
	switch {
	case v.Type.IsArray() && v.Type.Innermost().Object.IsNode():
		u.diags.Errorf(v.Pos, "an entry parameter of type '%s' may not be an array", v.Type.Innermost())
	case !object.IsNodeInput():
	case launchFor(flags) != launch:
		u.diags.Errorf(v.Pos, "'%s' may not be used with %s nodes, only with %s ones", object, launches[launch], launches[launchFor(flags)])
	case flags&abi.NodeTrackRWInputSharing != 0 && object != types.RWDispatchNodeInputRecord:
		u.diags.Errorf(v.Pos, "an input record with NodeTrackRWInputSharing must be a RWDispatchNodeInputRecord")
	}
	if name := v.Semantic.Name; name != "" && launch != abi.Broadcasting {
		system, _ := abi.SystemValueNamed(name)
		if launch == abi.ThreadLaunch && system != abi.Arbitrary ||
			launch == abi.Coalescing && system != abi.SVGroupIndex && system != abi.SVGroupThreadID {
			u.diags.Errorf(v.Pos, "invalid system value semantic '%s' for launch type '%s'", name, launches[launch])
		}
	}
	for i := range v.Attrs {
		if fault := nodeAttributeFault(f, v, &v.Attrs[i], launch); fault != "" {
			u.diags.Errorf(v.Attrs[i].Pos, "attribute '%s' %s", v.Attrs[i].Name, fault)
		}
	}
}

// nodeAttributeFault says what is wrong with an attribute of the parameter v, if anything.
func nodeAttributeFault(f *sema.Func, v *sema.Var, a *types.Attr, launch abi.Launch) string {
	object, final := v.Type.Object, last(v.Attrs, a.Name)
	switch a.Name {
	case "maxrecords":
		switch {
		case number(a, 0) != number(final, 0):
			return "conflicts with a later one"
		case object.IsNodeInput() && launch != abi.Coalescing:
			return "may only be used on the input of a coalescing node"
		case !object.IsNodeInput() && !object.IsNodeOutput():
			return "may only be used on node inputs and outputs"
		}
	case "maxrecordssharedwith":
		switch shared := outputIndex(f, text(a)); {
		case text(a) != text(final) || v.Attrs.Has("maxrecords"):
			return "conflicts with another limit on the records"
		case !object.IsNodeOutput():
			return "may only be used on node outputs"
		case shared < 0 || text(a) == v.Name:
			return "must name another output parameter"
		}
	case "allowsparsenodes":
		if !object.IsNodeOutput() {
			return "may only be used on node outputs"
		}
	case "nodearraysize", "unboundedsparsenodes":
		switch {
		case NodeFlags(v.Type)&abi.NodeArray == 0:
			return "may only be used on node output arrays"
		case a.Name == "nodearraysize" && number(a, 0) != abi.Unbounded && v.Attrs.Has("unboundedsparsenodes"):
			return "conflicts with UnboundedSparseNodes"
		}
	}
	return ""
}

// outputIndex returns the place among the outputs of f of the named one, or -1.
func outputIndex(f *sema.Func, name string) int32 {
	var index int32
	for _, v := range f.Params {
		if v.Type.Object.IsNodeOutput() {
			if v.Name == name {
				return index
			}
			index++
		}
	}
	return -1
}

// launchFor returns the launch type that takes an input with the given flags.
func launchFor(flags abi.NodeFlags) abi.Launch {
	switch flags & abi.NodeDispatchRecord {
	case abi.NodeDispatchRecord:
		return abi.Broadcasting
	case abi.NodeThreadRecord:
		return abi.ThreadLaunch
	}
	return abi.Coalescing
}

func isGrid(f *types.Field) bool { return f.Semantic.Name == "SV_DispatchGrid" }

// checkGridField checks the SV_DispatchGrid fields of a record, and returns the
// first. found is one that has been seen already.
func (u *Unit) checkGridField(record *types.Type, found *types.Field) *types.Field {
	if !u.holdsGrid(record) {
		return found
	}
	if base := record.Struct.Base; base != nil {
		found = u.checkGridField(base, found)
	}
	for _, f := range record.Struct.Fields {
		switch t := f.Type; {
		case u.diags.Stopped():
		case !isGrid(f):
			found = u.checkGridField(t, found)
		case found != nil:
			u.diags.Errorf(f.Semantic.Pos, "a field with SV_DispatchGrid has already been specified").Notef(found.Semantic.Pos, "the other is here")
		default:
			found = f
			if t.IsArray() || t.IsVector() {
				t = t.Elem
			}
			if !t.IsScalar() || t.Scalar != types.Uint && t.Scalar != types.Uint16 || f.Type.Leaves() > 3 {
				u.diags.Errorf(f.Semantic.Pos, "SV_DispatchGrid must be up to three uint or uint16_t values, not '%s'", f.Type)
			}
		}
	}
	return found
}

// holdsGrid reports whether t is a struct with an SV_DispatchGrid field at any depth.
func (u *Unit) holdsGrid(t *types.Type) bool {
	if !t.IsStruct() {
		return false
	}
	s := t.Struct
	holds, known := u.grids[s]
	if !known {
		holds = slices.ContainsFunc(s.Fields, isGrid) || slices.ContainsFunc(s.Members, u.holdsGrid)
		if u.grids == nil {
			u.grids = map[*types.Struct]bool{}
		}
		u.grids[s] = holds
	}
	return holds
}

var nodeObjects = [types.NumObjects]abi.NodeFlags{
	types.EmptyNodeInput:            abi.NodeInput | abi.NodeEmptyRecord,
	types.DispatchNodeInputRecord:   abi.NodeInput | abi.NodeDispatchRecord,
	types.RWDispatchNodeInputRecord: abi.NodeInput | abi.NodeDispatchRecord | abi.NodeReadWrite,
	types.GroupNodeInputRecords:     abi.NodeInput | abi.NodeGroupRecord,
	types.RWGroupNodeInputRecords:   abi.NodeInput | abi.NodeGroupRecord | abi.NodeReadWrite,
	types.ThreadNodeInputRecord:     abi.NodeInput | abi.NodeThreadRecord,
	types.RWThreadNodeInputRecord:   abi.NodeInput | abi.NodeThreadRecord | abi.NodeReadWrite,
	types.NodeOutput:                abi.NodeOutput | abi.NodeReadWrite,
	types.NodeOutputArray:           abi.NodeOutput | abi.NodeReadWrite | abi.NodeArray,
	types.EmptyNodeOutput:           abi.NodeOutput | abi.NodeEmptyRecord,
	types.EmptyNodeOutputArray:      abi.NodeOutput | abi.NodeEmptyRecord | abi.NodeArray,
	types.ThreadNodeOutputRecords:   abi.NodeOutput | abi.NodeThreadRecord | abi.NodeReadWrite,
	types.GroupNodeOutputRecords:    abi.NodeOutput | abi.NodeGroupRecord | abi.NodeReadWrite,
}

// NodeFlags describes an object of a work graph. It is zero for any other type.
func NodeFlags(t *types.Type) abi.NodeFlags {
	flags := nodeObjects[t.Object]
	if flags == 0 {
		return 0
	}
	if t.Mods&types.GloballyCoherent != 0 {
		flags |= abi.NodeGloballyCoherent
	}
	if t.Elem != nil && t.Elem.IsStruct() && t.Elem.Struct.Attrs.Has("nodetrackrwinputsharing") {
		flags |= abi.NodeTrackRWInputSharing
	}
	return flags
}

// nodeID returns the node that an attribute names, or else the one called name.
func nodeID(a *types.Attr, name string) abi.NodeID {
	if a == nil {
		return abi.NodeID{Name: name}
	}
	return abi.NodeID{Name: text(a), Index: number(a, 1)}
}

func nodeProperties(f *sema.Func) *abi.Node {
	attrs := f.Attrs
	n := &abi.Node{
		Launch:                       launchOf(f),
		IsProgramEntry:               attrs.Has("nodeisprogramentry"),
		ID:                           nodeID(last(attrs, "nodeid"), f.Name),
		ShareInputOf:                 nodeID(last(attrs, "nodeshareinputof"), ""),
		LocalRootArgumentsTableIndex: -1,
		DispatchGrid:                 triple(last(attrs, "nodedispatchgrid")),
		MaxDispatchGrid:              triple(last(attrs, "nodemaxdispatchgrid")),
		MaxRecursionDepth:            number(last(attrs, "nodemaxrecursiondepth"), 0),
	}
	if a := last(attrs, "nodelocalrootargumentstableindex"); a != nil {
		n.LocalRootArgumentsTableIndex = int32(number(a, 0))
	}
	return n
}

func (b *entryBuilder) nodeParameter(v *sema.Var) Param {
	node := b.entry.Node
	io := abi.NodeIO{Flags: NodeFlags(v.Type), MaxRecords: number(last(v.Attrs, "maxrecords"), 0), MaxRecordsSharedWith: -1}
	if record := v.Type.Elem; record != nil {
		t := b.Layout.Of(record, layout.Natural)
		io.Record = abi.NodeRecord{Size: t.Size, Align: t.Align}
		b.locateGrid(&io.Record, record, 0)
	}
	if v.Type.Object.IsNodeInput() {
		node.Inputs = append(node.Inputs, io)
		return Param{Kind: NodeInput, Index: len(node.Inputs) - 1}
	}
	io.ID = nodeID(last(v.Attrs, "nodeid"), v.Name)
	io.ArraySize, io.AllowSparseNodes = number(last(v.Attrs, "nodearraysize"), 0), v.Attrs.Has("allowsparsenodes")
	if v.Attrs.Has("unboundedsparsenodes") {
		io.ArraySize, io.AllowSparseNodes = abi.Unbounded, true
	}
	if a := last(v.Attrs, "maxrecordssharedwith"); a != nil {
		io.MaxRecordsSharedWith = outputIndex(b.fn, text(a))
	}
	node.Outputs = append(node.Outputs, io)
	return Param{Kind: NodeOutput, Index: len(node.Outputs) - 1}
}

// locateGrid records the first SV_DispatchGrid field of t, which lies at offset in the record.
func (u *Unit) locateGrid(r *abi.NodeRecord, t *types.Type, offset uint32) {
	if r.GridCount != 0 || !u.holdsGrid(t) {
		return
	}
	if base := t.Struct.Base; base != nil {
		u.locateGrid(r, base, offset)
	}
	offsets := u.Layout.Offsets(t, layout.Natural)
	for _, f := range t.Struct.Fields {
		if r.GridCount == 0 && isGrid(f) {
			r.GridOffset, r.GridCount, r.GridComponent = offset+offsets[f.Member], uint32(f.Type.Leaves()), abi.U32
			if f.Type.Innermost().Scalar.Bits() == 16 {
				r.GridComponent = abi.U16
			}
		}
		u.locateGrid(r, f.Type, offset+offsets[f.Member])
	}
}
