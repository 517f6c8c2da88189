package shader

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

var (
	warnPayloadShader = diag.Kind{Name: "payload-access-shader", Group: payloadWarnings}
	warnPayloadTrace  = diag.Kind{Name: "payload-access-trace", Group: payloadWarnings}
	warnPayloadUnread = diag.Kind{Name: "payload-access-perf", Group: payloadWarnings}
	warnPayloadCall   = diag.Kind{Name: "payload-access-call", Group: payloadWarnings}
)

// checkPayloadUses compares what each ray tracing shader does with its payloads
// with what their qualifiers allow.
func (u *Unit) checkPayloadUses() {
	for _, e := range u.Entries {
		f := e.Main.Func
		w := payloadWalk{Unit: u, stage: e.Stage, states: map[*sema.Var]*payloadState{}, entered: map[*sema.Func]bool{}}
		switch e.Stage {
		case target.RayGeneration:
		case target.ClosestHit, target.Miss, target.AnyHit:
			w.own = w.stateOf(f.Params[0])
			u.requirePayload(f.Params[0])
		default:
			continue
		}
		w.function(f)
		w.finish()
	}
}

func (u *Unit) requirePayload(v *sema.Var) {
	if v.Type.IsStruct() && !isPayload(v.Type) {
		u.diags.Errorf(v.Pos, "type '%s' used as payload requires that it is annotated with the [raypayload] attribute", v.Type)
	}
}

// payloadWalk follows a shader in source order. It ignores control flow, and so
// warns only of what is wrong on every path.
type payloadWalk struct {
	*Unit
	stage target.Stage
	// own is the payload that the shader was given, if any.
	own     *payloadState
	states  map[*sema.Var]*payloadState
	traced  []*payloadState
	entered map[*sema.Func]bool
}

// payloadState is what has happened to one payload variable.
type payloadState struct {
	v *sema.Var
	// A nil key stands for the whole payload.
	read, written map[*types.Field]bool
	// trace is the last call that sent the payload with a ray.
	trace source.Pos
}

func (s *payloadState) wrote(f *types.Field) bool { return s.written[nil] || s.written[f] }

func (w *payloadWalk) stateOf(v *sema.Var) *payloadState {
	if w.states[v] == nil {
		w.states[v] = &payloadState{v: v, read: map[*types.Field]bool{}, written: map[*types.Field]bool{}}
	}
	return w.states[v]
}

func (w *payloadWalk) bit() types.PayloadStages {
	switch w.stage {
	case target.ClosestHit:
		return types.PayloadClosestHit
	case target.Miss:
		return types.PayloadMiss
	}
	return types.PayloadAnyHit
}

func (w *payloadWalk) function(f *sema.Func) {
	w.entered[f] = true
	walkStatements(f.Body, func(s *sema.Stmt) {
		w.expr(s.X, false)
		w.expr(s.Post, false)
		if s.Kind == sema.Declare && s.Var.Init != nil {
			w.expr(s.Var.Init, false)
			if isPayload(s.Var.Type) {
				w.stateOf(s.Var).written[nil] = true
			}
		}
	})
}

// expr follows e, which is written to if write is set and otherwise read.
func (w *payloadWalk) expr(e *sema.Expr, write bool) {
	if e == nil {
		return
	}
	switch e.Kind {
	case sema.Ref, sema.Field, sema.Base, sema.Index, sema.Swizzle:
		w.place(e, write)
	case sema.Assign:
		w.expr(e.Y, false)
		w.expr(e.X, true)
	case sema.Update, sema.IncDec:
		w.expr(e.Y, false)
		w.expr(e.X, false)
		w.expr(e.X, true)
	case sema.Call:
		w.call(e)
	case sema.Intrinsic:
		w.intrinsic(e)
	default:
		w.expr(e.X, false)
		w.expr(e.Y, false)
		for _, arg := range e.Args {
			w.expr(arg, false)
		}
	}
}

func (w *payloadWalk) place(e *sema.Expr, write bool) {
	var field *types.Field
	pos := e.Pos
	for ; e.Kind != sema.Ref; e = e.X {
		switch e.Kind {
		case sema.Field:
			if len(e.Field().Access) > 0 {
				field, pos = e.Field(), e.Pos
			}
		case sema.Index, sema.Base, sema.Swizzle:
			w.expr(e.Y, false)
		default:
			w.expr(e, false)
			return
		}
	}
	if !isPayload(e.Type) {
		return
	}
	s := w.stateOf(e.Var())
	if field != nil {
		w.checkAccess(s, field, write, pos)
	}
	if write {
		s.written[field] = true
	} else {
		s.read[field] = true
	}
}

func (w *payloadWalk) checkAccess(s *payloadState, f *types.Field, write bool, pos source.Pos) {
	readers, writers := access(f)
	switch {
	case s.trace.IsValid():
		if !write && readers&types.PayloadCaller == 0 && !s.wrote(f) {
			w.diags.Warnf(warnPayloadTrace, pos, "reading undefined value ('%s' is returned from TraceRay but not qualified 'read' for 'caller')", f.Name)
		}
	case s != w.own:
	case write && writers&(w.bit()|types.PayloadCaller) == 0, write && writers&w.bit() == 0 && w.stage == target.AnyHit:
		w.diags.Warnf(warnPayloadShader, pos, "write will be dropped ('%s' is not qualified 'write' for shader stage '%s')", f.Name, w.stage)
	case !write && readers&w.bit() == 0 && !s.wrote(f):
		w.diags.Warnf(warnPayloadShader, pos, "reading undefined value ('%s' is not qualified 'read' for shader stage '%s')", f.Name, w.stage)
	}
}

// call follows a payload into the function that it is passed to, the first time.
func (w *payloadWalk) call(e *sema.Expr) {
	f := e.Func()
	w.expr(e.X, false)
	follow := false
	for i, arg := range e.Args {
		v := f.Params[i]
		if arg.Kind == sema.Ref && isPayload(arg.Type) {
			if !f.Defined {
				w.diags.Warnf(warnPayloadCall, e.Pos, "passing a qualified payload to an extern function can cause undefined behavior if payload qualifiers mismatch")
			} else if !w.entered[f] && v.Modifiers&types.Out != 0 {
				w.states[v], follow = w.stateOf(arg.Var()), true
				continue
			}
		}
		w.argument(arg, v.Modifiers&types.In != 0, v.Modifiers&types.Out != 0)
	}
	if follow {
		w.function(f)
	}
}

func (w *payloadWalk) argument(e *sema.Expr, in, out bool) {
	if in {
		w.expr(e, false)
	}
	if out {
		w.expr(e, true)
	}
}

func (w *payloadWalk) intrinsic(e *sema.Expr) {
	w.expr(e.X, false)
	id := e.Builtin()
	traces := id == builtin.TraceRay || id == builtin.MethodTraceRay || id == builtin.MethodInvoke
	for i, arg := range e.Args {
		if traces && i == len(e.Args)-1 && arg.Kind == sema.Ref {
			w.trace(w.stateOf(arg.Var()), arg.Pos)
			continue
		}
		mode := e.ParamMode(i)
		w.argument(arg, mode != builtin.Out, mode != builtin.In)
	}
}

// trace checks a payload as it is sent with a ray.
func (w *payloadWalk) trace(s *payloadState, pos source.Pos) {
	if s.trace.IsValid() {
		s.trace, s.read[nil] = pos, true // an earlier ray's results may go with this one
		return
	}
	if s != w.own {
		w.requirePayload(s.v)
		w.checkSent(s, pos)
		w.traced = append(w.traced, s)
	}
	s.trace = pos
	clear(s.written)
}

func (w *payloadWalk) checkSent(s *payloadState, pos source.Pos) {
	for _, f := range qualifiedFields(s.v.Type) {
		switch _, writers := access(f); {
		case writers&types.PayloadCaller != 0 && !s.wrote(f):
			w.diags.Warnf(warnPayloadTrace, pos, "field '%s' is 'write' for 'caller' stage but field is never written for TraceRay call", f.Name)
		case writers&types.PayloadCaller == 0 && s.written[f]:
			w.diags.Warnf(warnPayloadTrace, pos, "value will be undefined inside TraceRay ('%s' is not qualified 'write' for 'caller')", f.Name)
		}
	}
}

// finish reports what the shader never did.
func (w *payloadWalk) finish() {
	for _, s := range w.traced {
		for _, f := range qualifiedFields(s.v.Type) {
			if readers, _ := access(f); readers&types.PayloadCaller != 0 && !s.read[nil] && !s.read[f] {
				w.diags.Warnf(warnPayloadUnread, s.trace, "'%s' is qualified 'read' for 'caller' but the field is never read after TraceCall (possible performance issue)", f.Name)
			}
		}
	}
	if w.own == nil || w.own.trace.IsValid() {
		return
	}
	earlier := (types.PayloadCaller | types.PayloadAnyHit) &^ w.bit()
	for _, f := range qualifiedFields(w.own.v.Type) {
		if readers, writers := access(f); writers&w.bit() != 0 && readers&w.bit() == 0 && writers&earlier != 0 && !w.own.wrote(f) {
			w.diags.Warnf(warnPayloadShader, w.own.v.Pos, "potential loss of data for payload field '%s': an earlier stage writes it, and '%s' may but never does", f.Name, w.stage)
		}
	}
}

// qualifiedFields returns the fields of t, and of its bases, that have qualifiers.
func qualifiedFields(t *types.Type) []*types.Field {
	var fields []*types.Field
	for ; t != nil && t.IsStruct(); t = t.Struct.Base {
		for _, f := range t.Struct.Fields {
			if len(f.Access) > 0 {
				fields = append(fields, f)
			}
		}
	}
	return fields
}
