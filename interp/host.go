package interp

import (
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Host is the world outside a shader.
type Host interface {
	// Descriptor finds a resource. It is asked when a thread first uses the binding.
	Descriptor(b Binding, t abi.ResourceType) (*resource.Descriptor, error)
	// Serve does for one thread what the rest of a graphics or ray tracing pipeline would:
	// it supplies inputs, takes outputs, traces rays and so on. It must not keep the call.
	Serve(c *Call) error
}

// Binding names one descriptor.
type Binding struct {
	Class    abi.Class
	Space    uint32
	Register uint32 // or the index in the heap, or in the named array
	Heap     bool
	Name     string // of a library's resource that has no register yet
}

func (b Binding) String() string {
	switch {
	case b.Name != "":
		return fmt.Sprintf("%s[%d]", b.Name, b.Register)
	case b.Heap && b.Class == abi.Sampler:
		return fmt.Sprintf("SamplerDescriptorHeap[%d]", b.Register)
	case b.Heap:
		return fmt.Sprintf("ResourceDescriptorHeap[%d]", b.Register)
	case b.Space != 0:
		return fmt.Sprintf("register(%c%d, space%d)", b.Class.Letter(), b.Register, b.Space)
	}
	return fmt.Sprintf("register(%c%d)", b.Class.Letter(), b.Register)
}

// Event is the reason for a [Call].
type Event uint8

// The events.
const (
	Operation Event = iota // a DXIL operation
	External               // a call of a function that a library only declares
	Argument               // the entry point needs the argument whose index is Args[0]
	Return                 // the entry point returns Args
)

// Call is a request to the host.
type Call struct {
	Event    Event
	Op       op.Code // of an Operation
	Function string  // of an External
	// Thread numbers the threads of all groups since the machine was reset. Group does the
	// same for groups, and Index is the thread's place in its group.
	Thread, Group, Index int

	// Args holds the scalars of the arguments, with each resource given by its descriptor's
	// ID. What pointers point to is in Pointees instead, which the host may change.
	Args, Pointees []scalar.Value

	// Uses describes the scalars of the result, which the host puts in Results.
	Uses    []resource.Use
	Results []uint64
	// If WantsMemory is set, the result is a pointer, and the host sets Memory instead.
	WantsMemory bool
	Memory      resource.View
}

// hostCall is a decoded request.
type hostCall struct {
	event    Event
	code     op.Code
	function string
	args     []hostArg // one for each register
	once     bool      // only the group's first thread makes it

	results     []leaf
	wantsMemory bool
}

type hostArg struct {
	kind     scalar.Kind
	resource bool
	pointer  bool
	pointee  []leaf
}

func (d *decoder) hostArgs(t module.Type) (args []hostArg) {
	if d.m.Kind(t) == module.PointerType {
		return []hostArg{{pointer: true, pointee: d.leaves(d.m.Elem(t))}}
	}
	for _, l := range d.leaves(t) {
		args = append(args, hostArg{kind: l.kind, resource: d.m.StructName(t) == "dx.types.Handle"})
	}
	return args
}

// hostOperations lists, as ranges, the operations that involve the rest of the pipeline.
var hostOperations = [...][2]op.Code{
	{op.LoadInput, op.StoreOutput},
	{op.RenderTargetGetSamplePosition, op.RenderTargetGetSampleCount},
	{op.Discard, op.Discard},
	{op.EvalSnapped, op.InnerCoverage},
	{op.EmitStream, op.GSInstanceID},
	{op.LoadOutputControlPoint, op.PrimitiveID},
	{op.AttributeAtVertex, op.ViewID},
	{op.InstanceID, op.CallShader},
	{op.PrimitiveIndex, op.PrimitiveIndex},
	{op.SetMeshOutputCounts, op.RayQueryCommittedInstanceContributionToHitGroupIndex},
	{op.AllocateNodeOutputRecords, op.FinishedCrossGroupSharing},
	{op.CreateNodeOutputHandle, op.GetRemainingRecursionLevels},
	{op.StartVertexLocation, op.AllocateRayQuery2},
	{op.HitObjectTraceRay, op.HitObjectAttributes},
}

// forHost decodes the operations that the host carries out.
func (c *operation) forHost() ([]reg, bool) {
	if !slices.ContainsFunc(hostOperations[:], func(r [2]op.Code) bool { return c.code >= r[0] && c.code <= r[1] }) {
		return nil, false
	}
	if c.code == op.DispatchMesh {
		c.barrier(syncGroup)
	}
	out := c.leaveShader(hostCall{code: c.code, once: c.code == op.DispatchMesh})
	if c.code == op.Discard {
		c.whole(perLane(func(w *wave, lane uint8, in, _ []uint64) {
			if in[0] != 0 {
				w.helpers.add(lane)
			}
		}))
	}
	return out, true
}

// leaveShader passes the call's arguments to the host.
func (c *operation) leaveShader(h hostCall) []reg {
	var in []reg
	for i, v := range c.args {
		h.args = append(h.args, c.hostArgs(c.typeOf(v))...)
		if vertex := c.code == op.LoadInput && i == 3; vertex || c.code >= op.WriteSamplerFeedback && c.code <= op.WriteSamplerFeedbackGrad {
			in = append(in, c.optional(v)...)
		} else {
			in = append(in, c.value(v)...)
		}
	}
	return c.askHost(h, c.result, in)
}

func (b *builder) askHost(h hostCall, result module.Type, in []reg) []reg {
	h.results, h.wantsMemory = b.leaves(result), b.m.Kind(result) == module.PointerType
	b.p.sharesMemory = b.p.sharesMemory || h.wantsMemory && h.event == Operation
	return b.emitRead(h.run, b.newValue(result), in...)
}

func (h *hostCall) run(w *wave, i *instr) {
	c := &w.request
	c.Event, c.Op, c.Function, c.Group, c.WantsMemory = h.event, h.code, h.function, w.groupNumber, h.wantsMemory
	c.Uses = append(c.Uses[:0], i.uses...)
	for n, result := range h.results {
		c.Uses[n].Kind = result.kind
	}
	c.Results, _ = w.scratch(len(i.out), 0)
	for _, l := range w.lanes {
		c.Index = w.firstThread + int(l)
		if c.Thread = c.Group*w.Threads() + c.Index; h.once && c.Index != 0 {
			continue
		}
		h.gather(w, i, l)
		if err := w.host.Serve(c); err != nil {
			panic(fault{err})
		}
		h.scatter(w, i, l)
	}
}

// gather puts one lane's arguments in the request.
func (h *hostCall) gather(w *wave, i *instr, lane uint8) {
	c := &w.request
	c.Args, c.Pointees, c.Memory = c.Args[:0], c.Pointees[:0], nil
	clear(c.Results)
	for n := range h.args {
		arg, bits := &h.args[n], w.reg(i.in[n])[lane]
		if arg.resource {
			bits = w.resolve(bits).ID
		}
		if !arg.pointer {
			c.Args = append(c.Args, scalar.Value{Kind: arg.kind, Bits: bits})
		}
		for _, leaf := range arg.pointee {
			value := w.load(lane, advance(bits, int64(leaf.offset)), resource.Use{Kind: leaf.kind})
			c.Pointees = append(c.Pointees, scalar.Value{Kind: leaf.kind, Bits: value})
		}
	}
	w.Steps += int64(len(c.Pointees))
}

// scatter takes one lane's results from the request.
func (h *hostCall) scatter(w *wave, i *instr, lane uint8) {
	c := &w.request
	pointees := c.Pointees
	for n := range h.args {
		for _, leaf := range h.args[n].pointee {
			w.store(lane, advance(w.reg(i.in[n])[lane], int64(leaf.offset)), pointees[0])
			pointees = pointees[1:]
		}
	}
	if c.Memory != nil {
		c.Results[0] = w.pointTo(c.Memory)
	}
	for n, r := range i.out {
		w.reg(r)[lane] = c.Results[n]
	}
}
