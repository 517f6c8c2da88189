// Command hlsl-lit runs lit-style tests against the checkout that holds the
// working folder.
//
//	hlsl-lit [-v] [-j N] PATH...
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"

	"github.com/hlslc/hlslc/tests/lit"
)

func main() {
	verbose := flag.Bool("v", false, "list the tests that do not fail, too")
	jobs := flag.Int("j", runtime.NumCPU(), "run `N` tests at once")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: hlsl-lit [-v] [-j N] PATH...")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() == 0 || *jobs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(flag.Args(), *jobs, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "hlsl-lit:", err)
		os.Exit(1)
	}
}

func run(paths []string, jobs int, verbose bool) error {
	var tests []string
	for _, path := range paths {
		found, err := lit.Find(path)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("%s holds no test", path)
		}
		tests = append(tests, found...)
	}
	scratch, err := os.MkdirTemp("", "hlsl-lit")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	suite, slots := lit.NewSuite(scratch), make(chan struct{}, jobs)
	results := make([]chan lit.Result, len(tests))
	for i, test := range tests {
		results[i] = make(chan lit.Result, 1)
		go func() {
			slots <- struct{}{}
			results[i] <- suite.Run(test)
			<-slots
		}()
	}
	counts := map[lit.Status]int{}
	for i, test := range tests {
		result := <-results[i]
		if counts[result.Status]++; result.Status == lit.Failed {
			fmt.Printf("%s: %s\n%s\n\n", result.Status, test, result.Detail)
		} else if verbose {
			fmt.Printf("%s: %s\n", result.Status, test)
		}
	}
	fmt.Printf("%d passed, %d failed, %d unsupported, %d expected to fail\n",
		counts[lit.Passed], counts[lit.Failed], counts[lit.Unsupported], counts[lit.ExpectedFailure])
	if counts[lit.Failed] > 0 {
		return fmt.Errorf("%d of %d tests failed", counts[lit.Failed], len(tests))
	}
	return nil
}
