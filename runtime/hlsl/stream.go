package hlsl

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
)

// stream is an output stream of one of the module's geometry shaders. The value
// of a stream object is its index in Runtime.streams.
type stream struct {
	t     *types.Type
	param *shader.Param
}

func (rt *Runtime) findStreams() {
	for _, e := range rt.unit.Entries {
		for i := range e.Main.Params {
			if p := &e.Main.Params[i]; p.Kind == shader.Stream {
				rt.streams = append(rt.streams, stream{e.Main.Func.Params[i].Type, p})
			}
		}
	}
}

func (rt *Runtime) streamNumber(p *shader.Param) int {
	return slices.IndexFunc(rt.streams, func(s stream) bool { return s.param == p })
}

// Append emits a vertex to a stream of type t.
func (rt *Runtime) Append(b *ir.Builder, t *types.Type, stream, vertex *ir.Value) {
	rt.onStream(b, t, stream, func(p *shader.Param) {
		w := wrapper{Builder: b, rt: rt}
		w.store(p.Out, vertex)
		b.Emit(ir.OpEmitStream, ir.Void, b.ConstI32(p.Index))
	})
}

// RestartStrip ends the current strip of a stream of type t.
func (rt *Runtime) RestartStrip(b *ir.Builder, t *types.Type, stream *ir.Value) {
	rt.onStream(b, t, stream, func(p *shader.Param) { b.Emit(ir.OpCutStream, ir.Void, b.ConstI32(p.Index)) })
}

// onStream emits an action for the stream that which names. A function that takes
// a stream cannot know which it is until it is inlined, so if several have its
// type, it tests for each; the tests then fold.
func (rt *Runtime) onStream(b *ir.Builder, t *types.Type, which *ir.Value, act func(*shader.Param)) {
	var candidates []int
	for i, s := range rt.streams {
		if types.Same(s.t, t) {
			candidates = append(candidates, i)
		}
	}
	switch len(candidates) {
	case 0:
		rt.unit.Diags().Errorf(b.Pos, "no geometry shader here has an output stream of type '%s'", t)
	case 1:
		act(rt.streams[candidates[0]].param)
	default:
		for _, i := range candidates {
			test := b.If(b.Compare(ir.OpEq, which, b.ConstI32(i)))
			act(rt.streams[i].param)
			b.End(test)
		}
	}
}
