package compare

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/hlslc/hlslc/interp"
)

// trial compares two shaders on the inputs of one seed.
type trial struct {
	world    *world
	subjects [2]*subject
	options  interp.Options
	runs     [2]*run
	suspects []*suspect

	values    int   // outputs that either shader wrote
	undefined int   // those that differ, and depend on something undefined
	doubts    []key // those of them that are undefined only in the second shader
}

// suspect is an output on which the shaders disagree.
type suspect struct {
	key
	values [2]cell
	// spread is how far other roundings have moved each value.
	spread [2]float64
}

// errEndless says that the first shader finished and the second did not.
var errEndless = errors.New("only the first shader finishes")

// slowdown is how many times more steps the second shader may take than the first.
const slowdown = 16

// runBoth runs each shader once.
func (t *trial) runBoth(options interp.Options) (runs [2]*run, err error) {
	if runs[0], err = t.subjects[0].run(t.world, options); err != nil {
		return runs, err
	}
	options.MaxSteps += slowdown * t.subjects[0].machine.Steps
	if runs[1], err = t.subjects[1].run(t.world, options); errors.Is(err, interp.ErrStepLimit) {
		err = errEndless
	}
	return runs, err
}

func unfinished(err error) bool {
	return errors.Is(err, interp.ErrStepLimit) || errors.Is(err, errEndless)
}

// conduct leaves in t.suspects the differences that nothing explains.
func (t *trial) conduct() (err error) {
	if t.runs, err = t.runBoth(t.options); errors.Is(err, errEndless) {
		return t.confirmEndless()
	} else if err != nil {
		return err
	}
	if t.findSuspects(); len(t.suspects) == 0 {
		return nil
	}
	if err := t.removeRaces(); err != nil {
		return err
	}
	for round := 0; len(t.suspects) > 0 && round < t.rounds(); round++ {
		options := t.options
		options.Choices = choices(round)
		runs, err := t.runBoth(options)
		switch {
		case err == nil:
			t.suspects = slices.DeleteFunc(t.suspects, func(s *suspect) bool { return t.explains(s, runs, options.Choices) })
		case !unfinished(err):
			return err
		case options.Choices.Unset != 0:
			return interp.ErrStepLimit // a loop depends on something undefined, so anything may
		}
	}
	return nil
}

// confirmEndless blames the second shader only if no other choice lets it finish.
func (t *trial) confirmEndless() error {
	for round := range 4 {
		options := t.options
		options.Choices = choices(round)
		if _, err := t.runBoth(options); !errors.Is(err, errEndless) {
			return cmp.Or(err, interp.ErrStepLimit)
		}
	}
	return errEndless
}

// choices returns what a round varies. Most rounds vary rounding.
func choices(round int) interp.Choices {
	seed := uint64(round/5 + 1)
	switch {
	case round < 10 && round%5 == 1:
		return interp.Choices{Unset: seed}
	case round < 10 && round%5 == 3:
		return interp.Choices{Special: seed}
	case round == 10:
		return interp.Choices{Unset: seed, Stray: interp.FirstElement}
	case round == 11:
		return interp.Choices{Unset: seed, Stray: interp.LastElement}
	}
	return interp.Choices{Rounding: uint64(round + 1)}
}

// rounds returns how long to look for explanations. Rounding near a threshold takes luck to
// reproduce, but touches few outputs.
func (t *trial) rounds() int {
	if len(t.suspects) > t.values/8 {
		return 14
	}
	return 34
}

func (t *trial) findSuspects() {
	t.suspects, t.values = nil, 0
	examine := func(k key, written cell) {
		t.values++
		values := [2]cell{t.runs[0].lookUp(k, written), t.runs[1].lookUp(k, written)}
		if gap, allowed := distance(values[0], values[1]); gap > allowed {
			t.suspects = append(t.suspects, &suspect{key: k, values: values})
		}
	}
	for k, c := range t.runs[0].outputs {
		examine(k, c)
	}
	for k, c := range t.runs[1].outputs {
		// A stage output that the first shader leaves unset may be anything.
		if _, both := t.runs[0].outputs[k]; !both && k.form != signature {
			examine(k, c)
		}
	}
}

// removeRaces switches to serial runs if the order of threads matters. Those are the same
// for any two correct translations, even of a shader that races.
func (t *trial) removeRaces() error {
	if !t.subjects[0].sharesMemory && !t.subjects[1].sharesMemory {
		return nil
	}
	options := t.options
	options.Serial = true
	runs, err := t.runBoth(options)
	switch {
	case unfinished(err): // threads of one wave wait for each other
		return nil
	case err == nil && (!maps.Equal(runs[0].outputs, t.runs[0].outputs) || !maps.Equal(runs[1].outputs, t.runs[1].outputs)):
		t.options, t.runs = options, runs
		t.findSuspects()
	}
	return err
}

// spreadFactor allows for errors larger than those that a few rounds have shown.
const spreadFactor = 2

// explains reports whether runs made with other choices account for a difference.
func (t *trial) explains(s *suspect, runs [2]*run, choices interp.Choices) bool {
	like := cmp.Or(s.values[0], s.values[1])
	var values [2]cell
	var moved [2]float64
	for i, r := range runs {
		values[i] = r.lookUp(s.key, like)
		moved[i], _ = distance(s.values[i], values[i])
	}
	switch {
	case choices.Rounding != 0:
		s.spread = [2]float64{max(s.spread[0], moved[0]), max(s.spread[1], moved[1])}
		gap, allowed := distance(s.values[0], s.values[1])
		return gap <= allowed+spreadFactor*(s.spread[0]+s.spread[1]) || s.isNoise(0) || s.isNoise(1)
	case choices.Special != 0:
		// One shader may have folded away the NaN that the other still computes. Then they
		// agree once it is gone.
		if gap, allowed := distance(values[0], values[1]); gap <= specialSlack*allowed || moved[0] == 0 || moved[1] == 0 {
			return gap <= specialSlack*allowed
		}
	case moved[0] == 0 && moved[1] == 0:
		return false
	case moved[0] == 0:
		t.doubts = append(t.doubts, s.key)
	}
	t.undefined++
	return true
}

// isNoise reports whether value i is nothing but rounding error, while the other is not
// finite. That is what dividing by a difference gives, when it cancels exactly in one shader.
func (s *suspect) isNoise(i int) bool {
	own, other := s.values[i], s.values[1-i]
	if !own.Kind.IsFloat() || !other.Kind.IsFloat() {
		return false
	}
	x, y := own.Kind.Float(own.Bits), other.Kind.Float(other.Bits)
	return spreadFactor*s.spread[i] > math.Abs(x) && !math.IsInf(s.spread[i], 0) && (math.IsNaN(y) || math.IsInf(y, 0))
}

// specialSlack stands in for the rounding that runs without special values do not vary.
const specialSlack = 64

// first returns the suspect to report: the same one on every run.
func (t *trial) first() *suspect {
	return slices.MinFunc(t.suspects, func(a, b *suspect) int { return compareKeys(a.key, b.key) })
}

func compareKeys(a, b key) int {
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.at.Z, b.at.Z), cmp.Compare(a.at.Level, b.at.Level),
		cmp.Compare(a.at.Offset(), b.at.Offset()), cmp.Compare(a.at.Channel, b.at.Channel))
}
