// Command hlsl-bench times hlslc against dxc on a list of command lines, in the
// form that hlsl-build reads. Each compile is a whole process, the two compilers
// take turns, and a shader's time is the median of its runs.
//
//	hlsl-bench [-runs N] [-hlslc PATH] [-dxc PATH] LIST
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/hlslc/hlslc/compiler/batch"
)

func main() {
	ours := flag.String("hlslc", "hlslc", "the `PATH` of hlslc")
	theirs := flag.String("dxc", "dxc", "the `PATH` of dxc")
	runs := flag.Int("runs", 5, "time each compile `N` times")
	show := flag.Int("show", 10, "list the `N` shaders that gain least")
	if flag.Parse(); flag.NArg() != 1 || *runs < 1 || *show < 0 {
		fmt.Fprintln(os.Stderr, "usage: hlsl-bench [OPTION...] LIST")
		flag.PrintDefaults()
		os.Exit(2)
	}
	timings, err := measure(flag.Arg(0), [2]string{*ours, *theirs}, *runs)
	if err != nil {
		fmt.Fprintln(os.Stderr, "hlsl-bench:", err)
		os.Exit(1)
	}
	report(timings, *show)
}

// timing holds the seconds that hlslc and dxc take on one command.
type timing struct {
	origin  string
	seconds [2]float64
}

func (t timing) speedup() float64 { return t.seconds[1] / t.seconds[0] }

func measure(list string, compilers [2]string, runs int) ([]timing, error) {
	data, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	targets, err := batch.ReadList(list, string(data))
	if err != nil {
		return nil, err
	}
	for i := range compilers {
		if compilers[i], err = exec.LookPath(compilers[i]); err != nil {
			return nil, err
		}
	}
	scratch, err := os.MkdirTemp("", "hlsl-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var timings []timing
	for _, target := range targets {
		seconds, err := race(compilers, target.Commands[0], scratch, runs)
		if err != nil {
			fmt.Printf("%s: left out: %v\n", target.Origin, err)
			continue
		}
		timings = append(timings, timing{target.Origin, seconds})
	}
	if len(timings) == 0 {
		return nil, errors.New("no command works with both compilers")
	}
	return timings, nil
}

// race gives each run a new output file, so that neither compiler pays to remove an old one.
func race(compilers [2]string, args []string, scratch string, runs int) (medians [2]float64, err error) {
	var times [2][]float64
	output := filepath.Join(scratch, "out")
	for range runs {
		for i, compiler := range compilers {
			cmd := exec.Command(compiler, slices.Concat(args, []string{"-Fo", output})...)
			start := time.Now()
			if err := cmd.Run(); err != nil {
				return medians, fmt.Errorf("%s: %w", filepath.Base(compiler), err)
			}
			times[i] = append(times[i], time.Since(start).Seconds())
			if err := os.RemoveAll(output); err != nil {
				return medians, err
			}
		}
	}
	for i := range times {
		slices.Sort(times[i])
		medians[i] = times[i][runs/2]
	}
	return medians, nil
}

func report(timings []timing, show int) {
	slices.SortStableFunc(timings, func(a, b timing) int { return cmp.Compare(a.speedup(), b.speedup()) })
	var total timing
	var logSum float64
	for i, t := range timings {
		if i < show {
			fmt.Printf("%6.1fx  hlslc %8.2f ms  dxc %8.2f ms  %s\n", t.speedup(), t.seconds[0]*1e3, t.seconds[1]*1e3, t.origin)
		}
		total.seconds[0] += t.seconds[0]
		total.seconds[1] += t.seconds[1]
		logSum += math.Log(t.speedup())
	}
	fmt.Printf("%d shaders: %.1fx (geometric mean), %.1fx (total: hlslc %.2f s, dxc %.2f s), %.1fx (worst)\n", len(timings),
		math.Exp(logSum/float64(len(timings))), total.speedup(), total.seconds[0], total.seconds[1], timings[0].speedup())
}
