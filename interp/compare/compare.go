// Package compare decides whether two compiled shaders compute the same, by running both
// on the same made-up inputs and comparing all that leaves them.
//
// There is no fixed tolerance. When an output differs, both shaders run again with other
// choices for what HLSL leaves open: the rounding of each operation, undefined values, and
// the NaNs and infinities that fast math need not keep. The difference counts only if none
// of those moves the output far enough. Races are taken out by running one thread at a time.
//
// The verdict depends only on the two containers and the options.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/target"
)

// Options say how hard to look. The zero value is usual.
type Options struct {
	// Seeds is the number of sets of inputs. Zero goes on while they reach new code.
	Seeds int
	// Effort multiplies the time spent on varying those inputs to reach more code, if
	// Seeds is zero. Zero counts as one.
	Effort   int
	WaveSize int
	// MaxSteps limits the instructions that a group runs for one seed.
	MaxSteps int64
}

// Report is the outcome of a comparison.
type Report struct {
	// Difference is the first that was found, or nil if the shaders agree.
	Difference *Difference
	// Values counts the outputs that were compared, and Undefined those that could not be,
	// because they depend on something undefined.
	Values, Undefined int
	Seeds             int
	// Reached of the Blocks of each shader ran.
	Reached, Blocks [2]int
	Notes           []string
}

// Difference is an output on which two shaders disagree.
type Difference struct {
	Entry  string
	Seed   int
	Output string
	Values [2]string
	Count  int // of the outputs that differ for this seed
}

// ErrNoOutput is the error for shaders that were not seen to write anything.
var ErrNoOutput = errors.New("no input made the shaders write anything")

// Shaders compares two shaders, or the entry points and exported functions of two
// libraries. The first is the reference. An error means that there is no verdict.
func Shaders(a, b *interp.Shader, options Options) (*Report, error) {
	pairs, err := pairEntries(a, b)
	if err != nil {
		return nil, err
	}
	report, reason := new(Report), ErrNoOutput
	for _, entries := range pairs {
		c := comparison{Report: report, options: options}
		err := c.run([2]*interp.Shader{a, b}, entries)
		switch {
		case report.Difference != nil:
			return report, nil
		case err == nil:
		case len(pairs) > 1 && (entries[0].Stage == target.Library || errors.Is(err, ErrNoOutput) || errors.Is(err, interp.ErrStepLimit)):
			reason = err
			report.Notes = append(report.Notes, fmt.Sprintf("%q is not compared: %v", entries[0].Name, err))
		default:
			return nil, err
		}
	}
	if report.Values == 0 {
		return nil, reason
	}
	return report, nil
}

func pairEntries(a, b *interp.Shader) (pairs [][2]*abi.Entry, err error) {
	first, second := a.Entries(), b.Entries()
	if x, y := a.Interface.Target.Stage, b.Interface.Target.Stage; x != y {
		return nil, fmt.Errorf("the containers hold different stages: %v and %v", x, y)
	} else if x != target.Library && len(first) == 1 && len(second) == 1 {
		return [][2]*abi.Entry{{first[0], second[0]}}, nil
	}
	byName := map[string]*abi.Entry{}
	for _, e := range second {
		byName[e.Name] = e
	}
	for _, e := range first {
		other := byName[e.Name]
		if other == nil || other.Stage != e.Stage {
			return nil, fmt.Errorf("the second library has no %v function %q", e.Stage, e.Name)
		}
		pairs = append(pairs, [2]*abi.Entry{e, other})
	}
	return pairs, nil
}

// The search for inputs.
const (
	minSeeds = 5
	maxSeeds = 2 * len(styles)
	// patience is how many seeds in a row may reach no new code.
	patience = 5
	// stepBudget ends the search once two seeds have given outputs.
	stepBudget = 1 << 23
	// The step limit starts low, since most runs that reach it were given a huge loop count.
	// If no seed finishes, the first few are tried again with a higher one.
	quickStepLimit = 1 << 21
	slowStepLimit  = 1 << 25
)

// comparison compares one entry point.
type comparison struct {
	*Report
	options  Options
	subjects [2]*subject
	observed int // seeds that gave outputs
	doubted  bool
	// fruitful holds the worlds that reached new code, in order.
	fruitful []*world
}

func (c *comparison) run(shaders [2]*interp.Shader, entries [2]*abi.Entry) (err error) {
	shared := sites{}
	for i := range c.subjects {
		if c.subjects[i], err = newSubject(shaders[i], entries[i], c.options.WaveSize, shared); err != nil {
			return err
		}
	}
	err = c.search()
	for i, s := range c.subjects {
		reached, blocks := s.machine.Coverage()
		c.Reached[i], c.Blocks[i] = c.Reached[i]+reached, c.Blocks[i]+blocks
	}
	return err
}

// search tries seeds until one shows a difference, or more seem unlikely to.
func (c *comparison) search() error {
	stopped, err := c.trySeeds(cmp.Or(c.options.Seeds, maxSeeds), cmp.Or(c.options.MaxSteps, quickStepLimit))
	if err == nil && stopped != nil && c.Difference == nil && c.observed == 0 && c.options.MaxSteps == 0 {
		stopped, err = c.trySeeds(minSeeds, slowStepLimit)
	}
	if err == nil && c.Difference == nil && c.options.Seeds == 0 {
		err = c.explore()
	}
	if err != nil || c.observed > 0 || c.Difference != nil {
		return err
	}
	return cmp.Or(stopped, ErrNoOutput)
}

// trySeeds returns in stopped the error of a seed that reached the step limit, if any did.
func (c *comparison) trySeeds(count int, limit int64) (stopped, err error) {
	var best, idle int
	for seed := range count {
		w := newWorld(seed)
		if err := c.try(w, seed, limit); errors.Is(err, interp.ErrStepLimit) {
			stopped = err
		} else if err != nil || c.Difference != nil {
			return nil, err
		}
		reached, blocks := c.subjects[0].machine.Coverage()
		if idle++; reached > best {
			best, idle = reached, 0
			c.fruitful = append(c.fruitful, w)
		}
		thorough := c.observed >= minSeeds && (reached == blocks || idle >= patience)
		costly := c.subjects[0].steps > stepBudget && (c.observed > 1 || c.observed > 0 && limit == slowStepLimit)
		if c.options.Seeds == 0 && (thorough || costly) {
			break
		}
	}
	return stopped, nil
}

func (c *comparison) try(w *world, seed int, limit int64) error {
	t := trial{world: w, subjects: c.subjects, options: interp.Options{MaxSteps: limit, KeepDenormals: true}}
	name := c.subjects[0].entry.Name
	switch err := t.conduct(); {
	case errors.Is(err, errEndless):
		c.Difference = &Difference{name, seed, "the shader", [2]string{"finishes", "does not finish"}, 1}
	case err != nil:
		return err
	case len(t.suspects) > 0:
		s := t.first()
		c.Difference = &Difference{name, seed, s.String(), [2]string{s.values[0].String(), s.values[1].String()}, len(t.suspects)}
	case t.values > t.undefined:
		c.observed++
	}
	c.Seeds, c.Values, c.Undefined = c.Seeds+1, c.Values+t.values-t.undefined, c.Undefined+t.undefined
	if len(t.doubts) > 0 && !c.doubted {
		c.doubted = true
		c.Notes = append(c.Notes, fmt.Sprintf("%q, seed %d: %v depends on something undefined in the second shader only",
			name, seed, slices.MinFunc(t.doubts, compareKeys)))
	}
	return nil
}
