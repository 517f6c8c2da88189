// Package lit runs tests that are written as comments in their input files, in
// the manner of LLVM's lit:
//
//	// REQUIRES: opt && !windows
//	// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
//	// CHECK: @dx.op.bufferStore
//
// RUN lines go through a small shell of the package's own, with the usual
// helpers built in, so tests behave alike on every system. docs/testing.md
// describes the directives, substitutions and commands.
package lit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Status is the outcome of a test.
type Status uint8

// The outcomes.
const (
	Passed Status = iota
	Failed
	Unsupported
	ExpectedFailure
)

func (s Status) String() string { return [...]string{"PASS", "FAIL", "UNSUPPORTED", "XFAIL"}[s] }

// Result is what became of a test.
type Result struct {
	Status Status
	// Detail gives a failure's command and output, or the reason for not running.
	Detail string
}

// Find returns the tests at or below a path, in order. Folders named Inputs hold
// files that tests read, and are passed over.
func Find(path string) ([]string, error) {
	var tests []string
	err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "Inputs":
			return filepath.SkipDir
		case !entry.IsDir() && (name == path || slices.Contains([]string{".hlsl", ".lit", ".ll", ".yaml"}, filepath.Ext(name))):
			tests = append(tests, name)
		}
		return nil
	})
	return tests, err
}

// DependOn lists every folder below root. go test's cache records what a test
// lists, so a test that builds programs from there runs again when they change.
func DependOn(root string) error {
	return filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		return err
	})
}

// Run runs one test, in a fresh folder. It may be called concurrently.
func (s *Suite) Run(path string) Result {
	path, err := filepath.Abs(path)
	if err != nil {
		return Result{Failed, err.Error()}
	}
	test, err := readScript(path, s.has)
	if err != nil {
		return Result{Failed, err.Error()}
	}
	if test.unsupported != "" {
		return Result{Unsupported, test.unsupported}
	}
	switch err := s.execute(path, test); {
	case err == nil && test.expectFailure:
		return Result{Failed, "the test passes, but is marked XFAIL"}
	case err == nil:
		return Result{Status: Passed}
	case test.expectFailure:
		return Result{ExpectedFailure, err.Error()}
	default:
		return Result{Failed, err.Error()}
	}
}

func (s *Suite) execute(path string, test *script) (err error) {
	dir, err := os.MkdirTemp(s.scratch, "test")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	sh := &shell{suite: s, test: path, scratch: dir, dir: dir}
	for _, line := range test.runs {
		sh.log.Reset()
		if err := sh.run(line.text); err != nil {
			return fmt.Errorf("%s:%d: %s\n%s%w", path, line.number, strings.TrimSpace(line.text), &sh.log, err)
		}
	}
	return nil
}
