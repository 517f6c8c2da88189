package sema

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// unsetSearch finds the reads of a variable that no write can come before. It goes
// through a body in the order of the text, and counts a write to any part of a
// variable, on any path, as setting it. So it misses some, and is never wrong.
type unsetSearch struct {
	diags *diag.List
	// loops is the depth of loops. A read within one waits in pending, since a write
	// further down may yet come before it.
	loops   int
	pending []*Expr
}

func checkUnset(f *Func, diags *diag.List) {
	for _, p := range f.Params {
		p.unset = p.Modifiers&(types.In|types.MeshRole) == 0 && p.Type.IsNumeric() && !p.Attrs.Has("maybe_unused")
	}
	u := unsetSearch{diags: diags}
	u.stmts(f.Body.Body)
	for _, p := range f.Params {
		if p.unset {
			diags.Warnf(warnParameterUsage, p.Pos, "parameter '%s' is uninitialized when returned", p.Name)
		}
	}
}

func (u *unsetSearch) stmts(s *Stmt) {
	for ; s != nil; s = s.Next {
		switch s.Kind {
		case Declare:
			s.Var.unset = s.Var.Storage == Local && s.Var.Type.IsNumeric()
			u.read(s.Var.Init)
			s.Var.unset = s.Var.unset && s.Var.Init == nil
		case Loop:
			u.loops++
			u.read(s.X)
			u.stmts(s.Body)
			u.read(s.Post)
			u.loops--
			u.report()
		default:
			u.read(s.X)
			u.stmts(s.Body)
			u.stmts(s.Else)
		}
	}
}

func (u *unsetSearch) report() {
	if u.loops > 0 {
		return
	}
	for _, e := range u.pending {
		switch v := e.Var(); {
		case !v.unset:
		case v.Storage == Param:
			u.diags.Warnf(warnParameterUsage, e.Pos, "parameter '%s' is uninitialized when used here", v.Name)
		default:
			u.diags.Warnf(warnUninitialized, e.Pos, "variable '%s' is uninitialized when used here", v.Name).Notef(v.Pos, "it is declared here")
		}
		e.Var().unset = false
	}
	u.pending = u.pending[:0]
}

func (u *unsetSearch) read(e *Expr) {
	if e == nil {
		return
	}
	switch e.Kind {
	case Ref:
		if e.Var().unset {
			u.pending = append(u.pending, e)
			u.report()
		}
	case Assign:
		u.read(e.Y)
		u.write(e.X)
	case Call, Intrinsic:
		u.read(e.X)
		for i, arg := range e.Args {
			if e.Kind == Call && e.Func().Params[i].Modifiers&types.Out != 0 || e.Kind == Intrinsic && e.ParamMode(i) != builtin.In {
				u.write(arg)
			} else {
				u.read(arg)
			}
		}
	case Convert:
		if !e.Type.IsVoid() {
			u.read(e.X)
			break
		}
		// A cast to void is the usual way to say that a variable is meant to be unused.
		u.write(e.X)
	default:
		u.read(e.X)
		u.read(e.Y)
		for _, arg := range e.Args {
			u.read(arg)
		}
	}
}

func (u *unsetSearch) write(e *Expr) {
	for ; e.Kind >= Field && e.Kind <= Swizzle; e = e.X {
		u.read(e.Y)
	}
	if e.Kind == Ref {
		e.Var().unset = false
	} else {
		u.read(e)
	}
}
