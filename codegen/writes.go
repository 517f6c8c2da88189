package codegen

import (
	"github.com/hlslc/hlslc/codegen/intrinsic"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
)

// root returns the variable that holds the place e, or nil.
func root(e *sema.Expr) *sema.Var {
	for e.Kind == sema.Field || e.Kind == sema.Base || e.Kind == sema.Index || e.Kind == sema.Swizzle {
		e = e.X
	}
	if e.Kind == sema.Ref {
		return e.Var()
	}
	return nil
}

// eachWrite calls visit for each variable that a list of statements may change.
func eachWrite(s *sema.Stmt, visit func(*sema.Var)) {
	for ; s != nil; s = s.Next {
		eachWriteIn(s.X, visit)
		eachWriteIn(s.Post, visit)
		if s.Kind == sema.Declare {
			eachWriteIn(s.Var.Init, visit)
		}
		eachWrite(s.Body, visit)
		eachWrite(s.Else, visit)
	}
}

func eachWriteIn(e *sema.Expr, visit func(*sema.Var)) {
	write := func(place *sema.Expr) {
		if v := root(place); v != nil {
			visit(v)
		}
	}
	for ; e != nil; e = e.X {
		switch e.Kind {
		case sema.Assign, sema.Update, sema.IncDec:
			write(e.X)
		case sema.Call:
			if e.Func().HasThis && e.X.IsWritable() {
				write(e.X)
			}
			for i, param := range e.Func().Params {
				if byAddress(param) {
					write(e.Args[i])
				}
			}
		case sema.Intrinsic:
			if e.X != nil && intrinsic.WritesObject(e) {
				write(e.X)
			}
			for i, arg := range e.Args {
				if e.ParamMode(i) != builtin.In || intrinsic.ByAddress(e, i) {
					write(arg)
				}
			}
		}
		if e.Y != nil {
			eachWriteIn(e.Y, visit)
		}
		for _, arg := range e.Args {
			eachWriteIn(arg, visit)
		}
	}
}

// isWritten reports whether anything that is reached may change a global.
func (g *generator) isWritten(v *sema.Var) bool {
	if g.globalWritten == nil {
		g.globalWritten = make([]bool, len(g.prog.Globals))
		mark := func(v *sema.Var) {
			if !isLocal(v) {
				g.globalWritten[v.ID] = true
			}
		}
		for _, f := range g.prog.Funcs {
			eachWrite(f.Body, mark)
		}
		for _, v := range g.prog.Globals {
			eachWriteIn(v.Init, mark)
		}
	}
	return g.globalWritten[v.ID]
}

// hasEffects reports whether evaluating e might do more than give a value.
func hasEffects(e *sema.Expr) bool {
	for ; e != nil; e = e.X {
		if e.Kind >= sema.Assign || hasEffects(e.Y) {
			return true
		}
		for _, arg := range e.Args {
			if hasEffects(arg) {
				return true
			}
		}
	}
	return false
}
