package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/hlslc/hlslc/interp/scalar"
)

// Result says that one buffer must end up like another.
type Result struct {
	Name          string     `yaml:"Result"`
	Rule          Rule       `yaml:"Rule"`
	Actual        string     `yaml:"Actual"`
	Expected      string     `yaml:"Expected"`
	ULPs          uint32     `yaml:"ULPT"`
	Epsilon       float64    `yaml:"Epsilon"`
	ZeroTolerance float64    `yaml:"ZeroTolerance"`
	DenormMode    DenormMode `yaml:"DenormMode"`

	actual, expected *Buffer
}

// Check applies every result rule. The error names the first element that breaks each.
func (p *Pipeline) Check() error {
	var failures []error
	for _, r := range p.Results {
		if err := r.check(); err != nil {
			failures = append(failures, fmt.Errorf("result %q failed: %w", r.Name, err))
		}
	}
	return errors.Join(failures...)
}

func (r *Result) check() error {
	actual, expected := r.actual.Data, r.expected.Data
	if len(actual) != len(expected) || len(actual[0]) != len(expected[0]) {
		return fmt.Errorf("%q holds %d x %d bytes, but %q holds %d x %d",
			r.Actual, len(actual), len(actual[0]), r.Expected, len(expected), len(expected[0]))
	}
	format := r.expected.Format
	for i := range actual {
		name := r.Actual
		if len(actual) > 1 {
			name = fmt.Sprintf("%s[%d]", name, i)
		}
		got, want := format.decode(actual[i]), format.decode(expected[i])
		for j := range got {
			if !r.accepts(format.Kind(), got[j], want[j]) {
				return fmt.Errorf("%s[%d] is %s (%#x), expected %s (%#x)",
					name, j, format.format(got[j]), got[j], format.format(want[j]), want[j])
			}
		}
		if r.Rule == Exact && !bytes.Equal(actual[i], expected[i]) {
			return fmt.Errorf("%s differs after its last whole element", name)
		}
	}
	return nil
}

func (r *Result) accepts(kind scalar.Kind, gotBits, wantBits uint64) bool {
	if r.Rule == Exact {
		return gotBits == wantBits
	}
	got, want := kind.Float(gotBits), kind.Float(wantBits)
	switch {
	case got == want:
		return true
	case math.IsNaN(got) || math.IsNaN(want):
		return math.IsNaN(got) && math.IsNaN(want)
	case r.DenormMode == AnyDenorm && kind != scalar.F16 && kind.IsSubnormal(wantBits) &&
		got == 0 && math.Signbit(got) == math.Signbit(want):
		return true
	case r.Rule == FloatEpsilon:
		return math.Abs(got-want) < r.Epsilon
	case r.ZeroTolerance > 0 && min(math.Abs(got), math.Abs(want)) <= r.ZeroTolerance:
		return math.Abs(got-want) <= r.ZeroTolerance
	}
	return ulpsApart(kind, gotBits, wantBits) <= uint64(r.ULPs)
}

// ulpsApart counts the steps from one number to another.
func ulpsApart(kind scalar.Kind, a, b uint64) uint64 {
	magnitude := kind.Mask() >> 1
	if a&^magnitude != b&^magnitude {
		return a&magnitude + b&magnitude
	}
	return max(a, b) - min(a, b)
}
