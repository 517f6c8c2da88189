package lower

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
)

// debugInfo makes line tables: each instruction gets a location, whose scope is
// the function that it was written in and the calls that it was inlined through.
// The fields of each node are in the order that module.DebugSchema gives.
type debugInfo struct {
	src     *ir.Module
	m       *module.Module
	sources *source.Set

	subprograms []module.Meta
	scopeOf     map[*ir.Func]module.Meta
	inlinedAt   map[ir.SiteID]module.Meta
}

func newDebugInfo(l *lowerer) *debugInfo {
	d := &debugInfo{src: l.src, m: l.m, sources: l.diags.Sources, scopeOf: map[*ir.Func]module.Meta{}, inlinedAt: map[ir.SiteID]module.Meta{}}
	for i, fn := range l.src.Funcs {
		if fn.Linkage != ir.External {
			d.addSubprogram(fn, l.m.MDValue(l.funcs[i].Value))
		}
	}
	return d
}

func (d *debugInfo) file(name string) uint64 {
	return uint64(d.m.MDDebug(module.DIFile, uint64(d.m.MDString(name)), uint64(d.m.MDString(""))))
}

// addSubprogram describes fn. Its definition is NoMeta if it is only inlined.
func (d *debugInfo) addSubprogram(fn *ir.Func, definition module.Meta) module.Meta {
	const prototyped = 1 << 8
	m, at := d.m, d.sources.Locate(fn.Pos)
	file, line := d.file(at.Name), uint64(at.Line)
	signature := m.MDDebug(module.DISubroutineType, 0, uint64(m.MDTuple()))
	n := m.MDReserve(false)
	m.SetDebug(n, module.DISubprogram, file, uint64(m.MDString(fn.Name)), 0, file, line, uint64(signature),
		0, 1, line, 0, 0, 0, prototyped, 0, uint64(definition), 0, 0, 0)
	d.scopeOf[fn], d.subprograms = n, append(d.subprograms, n)
	return n
}

// locate returns the location of code at pos that reached fn through a site.
func (d *debugInfo) locate(fn *ir.Func, pos source.Pos, site ir.SiteID) module.Location {
	if site != 0 && wraps(fn, d.src.Site(site)) {
		site = 0
	}
	var l module.Location
	written := fn
	if site != 0 {
		written, l.InlinedAt = d.src.Site(site).Callee, d.callLocation(fn, site)
	}
	if l.Scope = d.scopeOf[written]; l.Scope == module.NoMeta {
		l.Scope = d.addSubprogram(written, module.NoMeta)
	}
	at := d.sources.Locate(pos)
	l.Line, l.Column = uint32(at.Line), uint32(at.Column)
	if at.File != nil && at.Name != d.m.ScopeFile(l.Scope) {
		l.Scope = d.m.MDDebug(module.DILexicalBlockFile, uint64(l.Scope), d.file(at.Name), 0)
	}
	return l
}

// wraps reports whether the call is an entry wrapper's, of the function that it
// stands for. The source has no such call.
func wraps(fn *ir.Func, call ir.Site) bool {
	return fn.Entry != nil && call.Parent == 0 && call.Callee.Pos == fn.Pos
}

func (d *debugInfo) callLocation(fn *ir.Func, site ir.SiteID) module.Meta {
	n, ok := d.inlinedAt[site]
	if !ok {
		call := d.src.Site(site)
		l := d.locate(fn, call.Pos, call.Parent)
		n = d.m.MDReserve(true)
		d.m.SetDebug(n, module.DILocation, uint64(l.Line), uint64(l.Column), uint64(l.Scope), uint64(l.InlinedAt))
		d.inlinedAt[site] = n
	}
	return n
}

// finish adds the compile unit, and the flags without which LLVM drops it.
func (d *debugInfo) finish(mainFile string) {
	const (
		languageCPlusPlus = 4
		fullDebug         = 1
		warnOnMismatch    = 2
	)
	m := d.m
	unit := m.MDReserve(true)
	m.SetDebug(unit, module.DICompileUnit, languageCPlusPlus, d.file(mainFile), uint64(m.MDString("hlslc")), 0, 0, 0, 0, fullDebug,
		uint64(m.MDTuple()), 0, uint64(m.MDTuple(d.subprograms...)), 0, 0, 0)
	m.SetNamedMeta("llvm.dbg.cu", unit)
	m.SetNamedMeta("llvm.module.flags",
		m.MDTuple(m.MDI32(warnOnMismatch), m.MDString("Dwarf Version"), m.MDI32(4)),
		m.MDTuple(m.MDI32(warnOnMismatch), m.MDString("Debug Info Version"), m.MDI32(3)))
}
