package validate

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/usage"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// limitedCall is the first call in a function of an operation that only some
// stages have.
type limitedCall struct {
	code   op.Code
	stages op.Stages
	pos    source.Pos
}

// Operation checks one call. It is a usage.Observer.
func (c *Checker) Operation(f *usage.Function, in *module.Instr, code op.Code, r *abi.Resource) {
	pos, info := source.Pos(in.Pos), code.Info()
	if r != nil && r.Usage.Increments && r.Usage.Decrements && !c.reported[r] {
		if c.reported == nil {
			c.reported = make(map[*abi.Resource]bool)
		}
		c.reported[r] = true
		c.diags.Errorf(pos, "the counter of '%s' may be incremented or decremented, but not both", r.Name).
			Notef(r.Pos, "'%s' is declared here", r.Name)
	}
	c.special(pos, code, f.Args(in))
	model, stages := info.Model, info.Stages
	if code.Is(op.Synchronizes) {
		needs := usage.BarrierNeeds(c.m, code, f.Args(in))
		model, stages = max(model, needs.Model), needs.Stages
	}
	if model > c.shader.Target.Model {
		c.diags.Errorf(pos, "%s needs Shader Model %v or later", operationName(code), model)
	}
	if ^stages == 0 {
		return
	}
	if f.Entry != nil {
		if ok, _ := c.allows(f.Entry, code, stages); ok {
			return
		}
	}
	if c.limited == nil {
		c.limited = make(map[*usage.Function][]limitedCall)
	}
	if calls := c.limited[f]; !slices.ContainsFunc(calls, func(l limitedCall) bool { return l.code == code && l.stages == stages }) {
		c.limited[f] = append(calls, limitedCall{code, stages, pos})
	}
}

// special checks the rules that the validator has for particular operations.
func (c *Checker) special(pos source.Pos, code op.Code, args []module.Value) {
	switch code {
	case op.Asin, op.Acos, op.Log, op.DerivCoarseX, op.DerivCoarseY, op.DerivFineX, op.DerivFineY:
		if c.isInfinite(args[1]) {
			c.diags.Errorf(pos, "the argument of %s is infinite", operationName(code))
		}
	case op.LoadOutputControlPoint:
		if c.shader.Target.Stage == target.Library {
			c.diags.Errorf(pos, "the validator does not let a library read an OutputPatch in a patch constant function: use an hs profile")
		}
	case op.HitObjectMakeMiss:
		args = args[:3] // its ray may be undefined
	case op.MaybeReorderThread:
		// The hint may be absent unless some of its bits are known to count.
		if bits, _ := c.m.Uint(args[3]); c.m.IsUndef(args[3]) || bits != 0 && c.m.IsUndef(args[2]) {
			c.diags.Errorf(pos, "the coherence hint of MaybeReorderThread is not initialized")
		}
		args = args[:2]
	}
	if code >= op.HitObjectTraceRay && code <= op.HitObjectAttributes && slices.ContainsFunc(args, c.m.IsUndef) {
		c.diags.Errorf(pos, "an argument of %s is not initialized", operationName(code))
	}
}

func (c *Checker) isInfinite(v module.Value) bool {
	const halfInfinity, floatInfinity = 0x7C00, 0x7F800000
	bits, ok := c.m.Uint(v)
	return ok && (c.m.Const(v).Type == module.Half && bits&^(1<<15) == halfInfinity || c.m.Const(v).Type == module.Float && bits&^(1<<31) == floatInfinity)
}

// libraryCalls checks the calls of a library's function that is not an entry
// point. It may be linked into any stage.
func (c *Checker) libraryCalls(f *usage.Function) {
	for _, call := range c.limited[f] {
		if !call.stages.Has(target.Library) {
			c.diags.Errorf(call.pos, "%s cannot be used in a function that is exported or not inlined", operationName(call.code))
		}
	}
}

// reachableCalls checks the calls of f and its callees against an entry point's stage.
func (c *Checker) reachableCalls(summary *usage.Summary, f *usage.Function, e *abi.Entry) {
	if c.limited == nil {
		return
	}
	for _, g := range summary.Reachable(f) {
		for _, call := range c.limited[g] {
			if ok, reason := c.allows(e, call.code, call.stages); !ok {
				c.diags.Errorf(call.pos, "%s cannot be used in %s%s", operationName(call.code), describe(e), reason).
					Notef(e.Pos, "the entry point is declared here")
			}
		}
	}
}

// allows reports whether an entry point may reach an operation. If not, and the
// stage is not the whole reason, it returns the rest as the end of a sentence.
func (c *Checker) allows(e *abi.Entry, code op.Code, stages op.Stages) (ok bool, reason string) {
	needsGroup := code.Is(op.Synchronizes) && stages.Has(target.Compute) && !stages.Has(target.Pixel)
	size := e.NumThreads
	switch {
	case !stages.Has(e.Stage), needsGroup && !hasGroup(e):
		return false, ""
	case !code.Is(op.Gradient|op.Derivative) || !e.Stage.HasThreadGroup():
		return true, ""
	case c.shader.Target.Model < target.SM66:
		return false, " before Shader Model 6.6"
	case !hasGroup(e):
		return false, ""
	}
	quads := size[1] == 1 && size[2] == 1 && size[0]%4 == 0 || size[0]%2 == 0 && size[1]%2 == 0
	return quads, ": derivatives need a group of 4n by 1 by 1 threads, or of even width and height"
}

// operationName returns what a user would call an operation.
func operationName(code op.Code) string {
	switch {
	case code == op.Discard:
		return "discard"
	case code.Is(op.Synchronizes):
		return "this barrier"
	case code >= op.DerivCoarseX && code <= op.DerivFineY:
		return "a derivative"
	case code == op.CalculateLOD:
		return "CalculateLevelOfDetail"
	}
	return code.String()
}
