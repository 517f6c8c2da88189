package rootsig

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/hlslc/hlslc/abi"
)

// The names of the package's warnings.
const (
	WarnBudget         = "root-signature-size"
	WarnEmptyTable     = "root-signature-empty-table"
	WarnShortConstants = "root-constants-size"
)

const (
	maxRegister = 0xFFFFFFFE
	maxSpace    = 0xFFFFFFEF // Direct3D keeps the rest for itself
	dataFlags   = DataVolatile | DataStaticWhileSet | DataStatic
)

// checker applies the rules and collects the faults.
type checker struct {
	version Version
	faults  []Fault
}

func (c *checker) errorAt(span Span, message string, notes ...Note) {
	c.faults = append(c.faults, Fault{Span: span, Message: message, Notes: notes})
}

// Validate checks every rule on a signature that did not come from Parse.
func (s *Signature) Validate() []Fault {
	c := checker{version: s.Version}
	if !s.Version.known() {
		c.errorAt(Span{}, "unknown root signature version "+decimal(uint32(s.Version)))
		return c.faults
	}
	c.checkValues(s.Elements)
	c.structure(s)
	return c.faults
}

func (c *checker) checkValues(elements []Element) {
	for i := range elements {
		e := &elements[i]
		for _, p := range kinds[e.Kind].text {
			c.checkValue(e, p, e.Span)
		}
		c.checkValues(e.Clauses)
	}
}

func (c *checker) checkValue(e *Element, p param, span Span) {
	if why := invalid(e, p, c.version); why != "" {
		c.errorAt(span, "invalid value for "+describe(p)+" of '"+e.Name()+"': "+why)
	}
}

// invalid returns the rule that a parameter's value breaks, or "".
func invalid(e *Element, p param, v Version) string {
	value := e.get(p)
	float := math.Float32frombits(value)
	switch {
	case params[p].typ == flagsValue:
		return invalidFlags(e, p, v)
	case params[p].typ == enumValue:
		if _, ok := p.keywordFor(value); !ok {
			return decimal(value) + " has no meaning"
		}
	case p == pRegister && value > maxRegister:
		return "the last register is " + registerText(e.Class, maxRegister)
	case p == pSpace && value > maxSpace:
		return "spaces above " + decimal(uint32(maxSpace)) + " are reserved"
	case p == pDescriptors && value == 0:
		return "a clause needs at least one descriptor"
	case p == pMaxAnisotropy && value > 16:
		return "it must be from 0 to 16"
	case params[p].typ == floatValue && math.IsNaN(float64(float)):
		return "it is not a number"
	case p == pMipLODBias && (float < -16 || float > 15.99):
		return "it must be from -16 to 15.99"
	}
	return ""
}

func invalidFlags(e *Element, p param, v Version) string {
	if !e.HasFlags {
		return ""
	}
	unknown := e.Flags
	for _, k := range params[p].keywords {
		unknown &^= k.Value
	}
	switch flags := e.Flags; {
	case v < p.since():
		return "it needs root signature version " + p.since().String() + ", and this is " + v.String()
	case unknown != 0:
		return "the bits " + hex(unknown) + " have no meaning"
	case p == pRootFlags || p == pSamplerFlags:
	case e.Class == abi.Sampler && flags&dataFlags != 0:
		return "a sampler has no data, so it takes no DATA_ flag"
	case bits.OnesCount32(flags&dataFlags) > 1:
		return "at most one DATA_ flag may be set"
	case flags&DescriptorsVolatile != 0 && flags&DataStatic != 0:
		return "DESCRIPTORS_VOLATILE cannot go with DATA_STATIC"
	case flags&DescriptorsVolatile != 0 && flags&KeepBoundsChecks != 0:
		return "descriptors cannot be both volatile and static"
	}
	return ""
}

// structure applies the rules that concern more than one value.
func (c *checker) structure(s *Signature) {
	first := s.flagsElement()
	for i := range s.Elements {
		switch e := &s.Elements[i]; {
		case e.Kind == RootFlags && e != first:
			c.errorAt(e.Span, "'RootFlags' is given twice", Note{first.Span, "first given here"})
		case e.Kind == Table:
			c.table(e)
		}
	}
	c.overlaps(s)
	if s.Cost() > Budget && s.Flags()&Local == 0 {
		c.overBudget(s)
	}
}

func (c *checker) table(table *Element) {
	if len(table.Clauses) == 0 {
		c.faults = append(c.faults, Fault{Span: table.Span, Message: "descriptor table has no clause", Warning: WarnEmptyTable})
	}
	var next uint64 // where an appended clause would start
	mixed := false
	for i := range table.Clauses {
		e, first := &table.Clauses[i], &table.Clauses[0]
		if (e.Class == abi.Sampler) != (first.Class == abi.Sampler) && !mixed {
			mixed = true
			c.errorAt(e.Span, "a descriptor table cannot mix samplers with other resources",
				Note{first.Span, "the table starts with this " + first.Name() + " clause"})
		}
		start, count := uint64(e.Offset), uint64(e.Count)
		if e.Offset == Append {
			start = next
		}
		next = start + count
		switch {
		case e.Offset == Append && i > 0 && table.Clauses[i-1].Count == Unbounded:
			c.errorAt(e.Span, "a clause cannot be appended to an unbounded one; give it an offset",
				Note{table.Clauses[i-1].Span, "this clause is unbounded"})
			next = 0
		case start > math.MaxUint32, e.Count != Unbounded && next > 1<<32:
			c.errorAt(e.Span, "the clause's offsets, from "+decimal(start)+", run past the last offset in a table, 4294967295")
			next = 0
		}
		if e.Count != Unbounded && uint64(e.Register)+count > 1<<32 {
			c.errorAt(e.Span, decimal(count)+" registers from "+registerText(e.Class, e.Register)+
				" run past "+registerText(e.Class, math.MaxUint32))
		}
	}
}

// sortedBindings returns the elements that bind registers, ordered by class,
// space and first register.
func (s *Signature) sortedBindings() []*Element {
	list := make([]*Element, 0, 2*len(s.Elements))
	for e := range s.Bindings {
		list = append(list, e)
	}
	slices.SortStableFunc(list, compareBindings)
	return list
}

func compareBindings(a, b *Element) int {
	return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Space, b.Space), cmp.Compare(a.Register, b.Register))
}

// overlaps sweeps the ranges in order, keeping for each visibility the one that
// reaches furthest, so it takes n log n time.
func (c *checker) overlaps(s *Signature) {
	var furthest [VisibleMesh + 1]*Element
	for _, e := range s.sortedBindings() {
		if e.Visibility > VisibleMesh {
			continue
		}
		reported := false
		for i, other := range furthest {
			if other == nil || other.Class != e.Class || other.Space != e.Space || other.Last() < e.Register {
				furthest[i] = nil
			} else if !reported && (other.Visibility == e.Visibility || other.Visibility == VisibleAll || e.Visibility == VisibleAll) {
				c.overlap(other, e)
				reported = true
			}
		}
		if own := furthest[e.Visibility]; own == nil || own.Last() < e.Last() {
			furthest[e.Visibility] = e
		}
	}
}

// overlap reports two ranges that share b's first register, at the later one.
func (c *checker) overlap(a, b *Element) {
	shared := rangeText(b.Class, b.Register, min(a.Last(), b.Last()), b.Space)
	if a.Span.Start > b.Span.Start {
		a, b = b, a
	}
	c.errorAt(b.Span, "overlapping ranges: "+shared+" would be bound twice",
		Note{a.Span, "also bound by this " + a.Name() + ", which covers " + a.rangeText()})
}

func (e *Element) rangeText() string { return rangeText(e.Class, e.Register, e.Last(), e.Space) }

// rangeText spells a range of registers: "t3", "t0-t3 in space 1", "t4 onwards".
func rangeText(class abi.Class, first, last, space uint32) string {
	text := registerText(class, first)
	if last == math.MaxUint32 && first != last {
		text += " onwards"
	} else if last != first {
		text += "-" + registerText(class, last)
	}
	if space != 0 {
		text += " in space " + decimal(space)
	}
	return text
}

// overBudget warns at the parameter that crosses the limit, with every parameter's cost.
func (c *checker) overBudget(s *Signature) {
	f := Fault{
		Warning: WarnBudget,
		Message: "root signature takes " + decimal(s.Cost()) + " DWORDs, and Direct3D allows " + decimal(Budget),
	}
	var sum uint64
	for i := range s.Elements {
		e := &s.Elements[i]
		if !e.isParameter() {
			continue
		}
		if sum <= Budget {
			f.Span = e.Span
		}
		sum += e.Cost()
		if len(f.Notes) <= Budget {
			f.Notes = append(f.Notes, Note{e.Span, "parameter " + decimal(len(f.Notes)) + ", " + e.Name() + ", costs " + decimal(e.Cost())})
		}
	}
	c.faults = append(c.faults, f)
}
