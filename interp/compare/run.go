package compare

import (
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
	"github.com/hlslc/hlslc/target"
)

// run is one execution of one shader. It is the shader's host: it answers every question
// from the world, and keeps all that leaves the shader as outputs.
type run struct {
	*world
	*subject
	outputs  map[key]cell
	counters map[*site]*uint32
	threads  []thread
	queries  []query
}

// thread is what the pipeline remembers of a thread.
type thread struct {
	events       uint32
	vertices     uint32 // emitted by a geometry shader
	groupRecords uint32 // allocations that the whole group makes together
	discarded    bool
}

// finish adds the outputs that are known only at the end.
func (r *run) finish() {
	for s, count := range r.counters {
		if *count != firstCount {
			r.outputs[key{site: s}] = cell{Value: scalar.Value{Kind: scalar.I32, Bits: uint64(*count)}}
		}
	}
	if slices.ContainsFunc(r.threads, func(t thread) bool { return t.discarded }) {
		for k := range r.outputs {
			if k.form == signature && r.threads[k.at.X].discarded {
				delete(r.outputs, k)
			}
		}
	}
}

// Serve implements [interp.Host].
func (r *run) Serve(c *interp.Call) error {
	for len(r.threads) <= c.Thread {
		r.threads = append(r.threads, thread{})
	}
	switch c.Event {
	case interp.Argument:
		s := r.sites.get(fmt.Sprint("argument ", c.Args[0].Bits), bytes)
		r.answer(c, s, uint64(c.Thread))
	case interp.Return:
		r.record(c, r.sites.get("the result", event))
	case interp.External:
		r.exchange(c, r.sites.get("the call of "+c.Function, event))
	default:
		if !r.serveSignature(c) && !r.serveRays(c) && !r.serveNodes(c) {
			r.serveOther(c)
		}
	}
	return nil
}

// answer makes up a call's results. They depend on the given identity alone.
func (r *run) answer(c *interp.Call, s *site, identity uint64) {
	if c.WantsMemory {
		c.Memory = memory{r, s, identity}
		return
	}
	for i, use := range c.Uses {
		if use.Kind == scalar.Opaque {
			c.Results[i] = scalar.Hash(s.hash, identity)
			continue
		}
		at := resource.Byte(identity)
		at.Channel = uint32(i)
		c.Results[i] = r.input(key{s, at}, use)
	}
}

// identify hashes a call's integer arguments. Floating-point ones may differ by rounding.
func identify(c *interp.Call, owner int) uint64 {
	identity := uint64(owner)
	for _, arg := range c.Args {
		if !arg.Kind.IsFloat() {
			identity = scalar.Hash(identity, arg.Bits)
		}
	}
	return identity
}

// record makes outputs of a call and its arguments, and returns an identity for it.
func (r *run) record(c *interp.Call, s *site) uint64 {
	t := &r.threads[c.Thread]
	at := resource.Address{X: uint32(c.Thread), Y: t.events}
	t.events++
	for _, values := range [...][]scalar.Value{{{Kind: scalar.Bool, Bits: 1}}, c.Args, c.Pointees} {
		for _, v := range values {
			r.outputs[key{s, at}] = cell{Value: v}
			at.Channel++
		}
	}
	return at.Offset()
}

// exchange records a call, and makes up its results and what it leaves behind its pointers.
func (r *run) exchange(c *interp.Call, s *site) {
	identity := r.record(c, s)
	r.answer(c, s, identity)
	for i, v := range c.Pointees {
		at := resource.Byte(identity)
		at.Z, at.Channel = 1, uint32(i)
		c.Pointees[i].Bits = r.input(key{s, at}, resource.Use{Kind: v.Kind})
	}
}

func (r *run) serveOther(c *interp.Call) {
	t, s := &r.threads[c.Thread], r.operation(c.Op)
	switch c.Op {
	case op.Discard:
		if c.Args[0].Bits != 0 {
			t.discarded = true
			r.outputs[key{r.sites.get("the discard of pixel", single), resource.Address{X: uint32(c.Thread)}}] = cell{Value: c.Args[0]}
		}
	case op.EmitStream, op.EmitThenCutStream:
		t.vertices++
		r.record(c, s)
	case op.CutStream, op.SetMeshOutputCounts, op.DispatchMesh:
		r.record(c, s)
	case op.WriteSamplerFeedback, op.WriteSamplerFeedbackBias, op.WriteSamplerFeedbackLevel, op.WriteSamplerFeedbackGrad:
		if !t.discarded {
			r.record(c, s)
		}
	case op.GetMeshPayload:
		r.answer(c, r.sites.get("the mesh payload", bytes), uint64(c.Group))
	case op.OutputControlPointID:
		c.Results[0] = uint64(c.Thread) % uint64(max(r.entry.Tessellation.OutputControlPoints, 1))
	case op.GSInstanceID:
		c.Results[0] = uint64(c.Thread) % uint64(max(r.entry.Geometry.Instances, 1))
	default:
		r.answer(c, s, identify(c, c.Thread))
	}
}

// serveSignature handles the outputs of the graphics stages, and the inputs that a real
// pipeline would give a pattern.
func (r *run) serveSignature(c *interp.Call) bool {
	at, elements := resource.Address{X: uint32(c.Thread), Y: r.threads[c.Thread].vertices}, r.entry.Outputs
	switch c.Op {
	case op.LoadInput:
		return r.systemInput(c)
	case op.EmitIndices:
		for i, v := range c.Args[1:] {
			at = resource.Address{X: uint32(c.Group), Y: uint32(c.Args[0].Bits), Channel: uint32(i)}
			r.outputs[key{r.sites.get("the indices", signature), at}] = cell{Value: v}
		}
		return true
	case op.StoreOutput:
	case op.StorePatchConstant:
		elements = r.entry.Patch
	case op.StorePrimitiveOutput:
		elements = r.entry.Patch
		fallthrough
	case op.StoreVertexOutput:
		at.X, at.Y = uint32(c.Group), uint32(c.Args[4].Bits)
	default:
		return false
	}
	e := elements[c.Args[0].Bits]
	if at.Z, at.Channel = uint32(c.Args[1].Bits), uint32(c.Args[2].Bits); at.Z < uint32(e.Rows) {
		r.outputs[key{r.element(c.Op, e), at}] = cell{Value: c.Args[3]}
	}
	return true
}

func (r *run) systemInput(c *interp.Call) bool {
	const quadsInRow = 4
	n, column := uint64(c.Thread), c.Args[2].Bits
	switch system := r.entry.Inputs[c.Args[0].Bits].System; {
	case system == abi.SVVertexID:
		c.Results[0] = n
	case system == abi.SVPosition && r.entry.Stage == target.Pixel && column < 2:
		corner := [2]uint64{n / 4 % quadsInRow, n / 4 / quadsInRow}[column] + r.seed*3
		c.Results[0] = c.Uses[0].Kind.Round(float64(2*corner+n>>column&1) + 0.5)
	default:
		return false
	}
	return true
}
