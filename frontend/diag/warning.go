package diag

import (
	"sort"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
)

// Kind describes a warning. The package that reports it declares it:
//
//	var warnConversion = diag.Kind{Name: "conversion"}
type Kind struct {
	// Name is what follows -W. It is empty where dxc's warning has none.
	Name string
	// Group is a wider name that controls this warning too.
	Group string
	// Off marks a warning that is silent until it is asked for.
	Off bool
	// Error marks a warning that is an error until it is demoted.
	Error bool
	// Extra marks a warning that dxc lacks. -WX does not promote it, so that
	// builds which pass with dxc still pass.
	Extra bool
}

// Options say which warnings count.
type Options struct {
	// NoWarnings drops every warning, as -no-warnings does.
	NoWarnings bool
	// WarningsAsErrors is -WX.
	WarningsAsErrors bool
	// Warnings holds the -W flags in order, without the -W: "NAME", "no-NAME",
	// "error", "no-error", "error=NAME", "no-error=NAME", "all" or "everything".
	Warnings []string
	// ErrorLimit is DefaultErrorLimit if zero, and no limit if negative.
	ErrorLimit int
}

func (k Kind) isNamed(name string) bool {
	return name == "everything" || name != "" && (name == k.Name || name == k.Group)
}

// Severity returns what a warning of the given kind would be at pos. A caller
// can skip a costly analysis when that is Ignored.
func (l *List) Severity(kind Kind, pos source.Pos) Severity {
	on, promoted, demoted, all := !kind.Off, kind.Error, false, l.Options.WarningsAsErrors
	for _, flag := range l.Options.Warnings {
		flag, negated := strings.CutPrefix(flag, "no-")
		name, aboutErrors := strings.CutPrefix(flag, "error=")
		switch {
		case flag == "error":
			all = !negated
		case flag == "all":
			on = on || !negated && kind.Extra
		case !kind.isNamed(name):
		case aboutErrors:
			on, promoted, demoted = on || !negated, !negated, negated
		default:
			on = !negated
		}
	}
	if severity, ok := l.pragmas.lookup(l.Sources, kind, pos); ok {
		if severity != Warning {
			return severity
		}
		on, promoted = true, false
	}
	switch {
	case !on || l.Options.NoWarnings && !promoted:
		return Ignored
	case promoted || all && !demoted && !kind.Extra:
		return Error
	}
	return Warning
}

// pragmas records #pragma dxc diagnostic by position, since later stages report
// long after the preprocessor has passed.
type pragmas struct {
	changes []pragmaChange // in the order of translation
	current *pragmaRule
	stack   []*pragmaRule
}

// pragmaRule is a persistent list of the rules in force, newest first.
type pragmaRule struct {
	name     string
	severity Severity
	older    *pragmaRule
}

type pragmaChange struct {
	pos   source.Pos
	rules *pragmaRule
}

func (p *pragmas) set(pos source.Pos, rules *pragmaRule) {
	p.current = rules
	p.changes = append(p.changes, pragmaChange{pos, rules})
}

func (p *pragmas) lookup(sources *source.Set, kind Kind, pos source.Pos) (Severity, bool) {
	if len(p.changes) == 0 {
		return 0, false
	}
	i := sort.Search(len(p.changes), func(i int) bool { return sources.Compare(p.changes[i].pos, pos) > 0 })
	if i == 0 {
		return 0, false
	}
	for r := p.changes[i-1].rules; r != nil; r = r.older {
		if kind.isNamed(r.name) {
			return r.severity, true
		}
	}
	return 0, false
}

// SetSeverity gives the named warning a severity from pos onwards. Calls of
// SetSeverity, Push and Pop must come in the order of translation.
func (l *List) SetSeverity(pos source.Pos, name string, severity Severity) {
	l.pragmas.set(pos, &pragmaRule{name, severity, l.pragmas.current})
}

// Push saves the severities that SetSeverity has given.
func (l *List) Push() { l.pragmas.stack = append(l.pragmas.stack, l.pragmas.current) }

// Pop restores from pos onwards what Push saved, and reports whether there was any.
func (l *List) Pop(pos source.Pos) bool {
	p := &l.pragmas
	last := len(p.stack) - 1
	if last < 0 {
		return false
	}
	p.set(pos, p.stack[last])
	p.stack = p.stack[:last]
	return true
}
