package compare

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Code behind several tests is seldom reached by inputs that are all random. So the search
// goes on from the worlds that reached new code, changing a few inputs at a time, and keeps
// each change that reaches more. Only then do both shaders run.

// The limits of that search, for each unit of effort.
const (
	exploreSteps    = 1 << 22
	exploreAttempts = 200
)

// silentEffort multiplies the effort while no input has made the shaders write anything.
const silentEffort = 16

// twist remakes some of a world's inputs in another style.
type twist struct {
	pivot key
	reach reach
	salt  uint64
}

// reach says which inputs around its pivot a twist covers.
type reach uint8

const (
	oneValue  reach = iota
	oneRow          // the 16 bytes, the texel or the call
	oneColumn       // the same place in every row
	wholeSite
	numReaches
)

func (t *twist) covers(k key) bool {
	if k.site != t.pivot.site {
		return false
	}
	row, column := k.split()
	pivotRow, pivotColumn := t.pivot.split()
	return (row == pivotRow || t.reach >= oneColumn) && (column == pivotColumn || t.reach == oneRow || t.reach == wholeSite)
}

// split returns the group of four that k is in, and its place there.
func (k key) split() (row uint64, column uint32) {
	if k.form == bytes {
		return k.at.Offset() / 16, k.at.X % 16
	}
	return k.at.Offset(), k.at.Channel
}

// twisted returns a world like w, with a few of the inputs that were read in it changed.
func (w *world) twisted(random uint64) *world {
	next := &world{seed: w.seed, style: w.style, inputs: map[key]scalar.Value{}, twists: slices.Clip(w.twists)}
	for range 1 + random%4 {
		random = scalar.Hash(random)
		// The inputs read last are the likeliest to have turned the shader back.
		recent := max(len(w.read)>>(random%4*2), 1)
		pivot := w.read[len(w.read)-1-int(random>>8%uint64(recent))]
		next.twists = append(next.twists, twist{pivot, reach(random >> 40 % uint64(numReaches)), scalar.Hash(random, 1)})
	}
	return next
}

// explore varies the fruitful worlds until it has reached all code or used its budget.
func (c *comparison) explore() error {
	c.fruitful = slices.DeleteFunc(c.fruitful, func(w *world) bool { return len(w.read) == 0 })
	first, effort := c.subjects[0], max(c.options.Effort, 1)
	start, limit := first.steps, cmp.Or(c.options.MaxSteps, quickStepLimit)
	for attempt := 0; len(c.fruitful) > 0; attempt++ {
		units := effort
		if c.observed == 0 {
			units *= silentEffort
		}
		before, blocks := first.machine.Coverage()
		if before == blocks || attempt >= units*exploreAttempts || first.steps-start >= int64(units)*exploreSteps {
			break
		}
		random := scalar.Hash(uint64(attempt))
		n := uint64(len(c.fruitful))
		w := c.fruitful[max(random%n, random>>32%n)].twisted(scalar.Hash(random))
		_, err := first.run(w, interp.Options{MaxSteps: limit, KeepDenormals: true})
		if after, _ := first.machine.Coverage(); err == nil && after > before {
			c.fruitful = append(c.fruitful, w)
			err = c.try(w, maxSeeds+attempt, limit)
		}
		if err != nil && !errors.Is(err, interp.ErrStepLimit) || c.Difference != nil {
			return err
		}
	}
	return nil
}
