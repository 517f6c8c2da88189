package analysis

import (
	"slices"
	"sort"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
)

// calls is where functions are called.
type calls struct {
	of map[*sema.Func][]source.Pos
	// amplifiers holds the functions that call DispatchMesh, themselves or through others.
	amplifiers map[*sema.Func]bool
}

func (u *Unit) calls() calls {
	c := calls{map[*sema.Func][]source.Pos{}, map[*sema.Func]bool{}}
	var dispatches []source.Pos
	for _, use := range u.Program.Index.Uses {
		switch {
		case use.Symbol == nil && use.Builtin == builtin.DispatchMesh:
			dispatches = append(dispatches, use.Pos)
		case use.Symbol != nil && use.Symbol.Kind == sema.FuncSymbol && !use.Declares:
			c.of[use.Symbol.Func()] = append(c.of[use.Symbol.Func()], use.Pos)
		}
	}
	if len(dispatches) == 0 {
		return c
	}
	bodies := u.bodies()
	for i := 0; i < len(dispatches); i++ {
		if caller := u.bodyAt(bodies, dispatches[i]).Func; caller != nil && !c.amplifiers[caller] {
			c.amplifiers[caller] = true
			dispatches = append(dispatches, c.of[caller]...)
		}
	}
	return c
}

// body is the definition of a function, from its name to its closing brace.
type body struct {
	*sema.Func
	source.Range
}

// bodies returns the definitions in the order of translation.
func (u *Unit) bodies() (list []body) {
	for _, use := range u.Program.Index.Uses {
		if use.Declares {
			if d, ok := use.Symbol.Decl().(*syntax.Func); ok && d.Body != nil {
				list = append(list, body{use.Symbol.Func(), source.Range{Start: d.Pos(), End: u.Tree.End(d)}})
			}
		}
	}
	slices.SortFunc(list, func(a, b body) int { return u.Sources.Compare(a.Start, b.Start) })
	return list
}

// bodyAt returns the one of the bodies that holds pos, or the zero body.
func (u *Unit) bodyAt(bodies []body, pos source.Pos) body {
	i := sort.Search(len(bodies), func(i int) bool { return u.Sources.Compare(bodies[i].Start, pos) > 0 })
	if i == 0 || u.Sources.Compare(pos, bodies[i-1].End) > 0 {
		return body{}
	}
	return bodies[i-1]
}
