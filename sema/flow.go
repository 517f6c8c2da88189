package sema

import (
	"github.com/hlslc/hlslc/sema/types"
)

// exits is a set of the ways in which control may leave a list of statements.
type exits uint8

const (
	fallsThrough exits = 1 << iota
	breaks
	continues
)

// flow returns how control may leave a list, other than by returning.
func flow(s *Stmt) exits {
	out := fallsThrough
	for ; s != nil; s = s.Next {
		if s.Kind == Case {
			out |= fallsThrough
		} else if out&fallsThrough != 0 {
			out = out&^fallsThrough | flowOf(s)
		}
	}
	return out
}

func flowOf(s *Stmt) exits {
	switch s.Kind {
	case Return:
		return 0
	case Break:
		return breaks
	case Continue:
		return continues
	case If:
		switch {
		case s.X.Kind != Const:
			return flow(s.Body) | flow(s.Else)
		case s.X.Value.Bool():
			return flow(s.Body)
		}
		return flow(s.Else)
	case Loop:
		body := flow(s.Body)
		endless := s.X == nil || s.X.Kind == Const && s.X.Value.Bool()
		if body&breaks == 0 && (endless || s.TestLast && body == 0) {
			return 0
		}
	case Switch:
		body := flow(s.Body)
		if body&(breaks|fallsThrough) == 0 && isExhaustive(s) {
			return body
		}
		return body&continues | fallsThrough
	}
	return fallsThrough
}

// isExhaustive reports whether a switch is taken to always jump to a label. One on
// an enum or a constant gets the benefit of the doubt.
func isExhaustive(s *Stmt) bool {
	if s.X.Kind == Const || s.X.Kind == Convert && s.X.X.Type.Kind == types.KindEnum {
		return true
	}
	for label := s.Body; label != nil; label = label.Next {
		if label.IsDefault {
			return true
		}
	}
	return false
}
