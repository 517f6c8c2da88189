// Package batch compiles many shaders in one process, and only those that a
// change has touched.
//
// A build is a list of targets, read from a list of command lines or from a
// ShaderMake configuration. Every compile goes through package driver, so its
// files are those that hlslc writes. Whether a target is up to date is decided
// by contents alone, those of its outputs among them, so neither the clock nor
// a killed build can mislead a later one.
package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/driver"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/internal/atomicfile"
)

// Target is a group of compiles whose files are written together, or not at all.
type Target struct {
	// Origin is the file and line that asks for the target.
	Origin string
	// Commands holds hlslc's arguments for each compile.
	Commands [][]string
	// Blob, if not nil, gathers the compiles' binaries into one file.
	Blob *Blob
}

// Builder builds targets.
type Builder struct {
	// State is the file that records what is up to date.
	State string
	// Force rebuilds everything.
	Force bool
	// Jobs is the number of compiles at once; zero means one for each core.
	Jobs  int
	Color bool
	// Stdout receives the outputs named "-", and Stderr the diagnostics, in the order of the targets.
	Stdout, Stderr io.Writer
	// Progress, if not nil, is called as targets end, between writes to Stdout and Stderr.
	Progress func(done, total int)
}

// Summary counts compiles by what became of their targets.
type Summary struct{ Built, UpToDate, Failed int }

// task is a target being built.
type task struct {
	*Target
	commands []*flags.Command
	key      digest
	// check decides once whether the target is up to date.
	check    sync.Once
	upToDate bool
	outcomes []driver.Outcome
	pending  atomic.Int32

	// These are set before done is closed.
	record   *record
	failed   bool
	messages strings.Builder
	stdout   []byte
	done     chan struct{}
}

// Build builds the targets, and goes on after one fails. An error means that
// the build as a whole could not run or finish.
func (b *Builder) Build(ctx context.Context, targets []Target) (Summary, error) {
	tasks, err := b.plan(targets)
	if err != nil {
		return Summary{}, err
	}
	files := preprocess.NewCache(preprocess.OS{})
	state := loadState(b.State, files)
	type step struct {
		*task
		index int
	}
	var steps []step
	for _, t := range tasks {
		for i := range t.commands {
			steps = append(steps, step{t, i})
		}
	}
	shared := compiler.NewWithCache(files)
	var next atomic.Int64
	var workers sync.WaitGroup
	jobs := b.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	for range min(jobs, len(steps)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(steps)); i = next.Add(1) - 1 {
				s := steps[i]
				s.check.Do(func() { s.record = state.current(s.key); s.upToDate = s.record != nil && !b.Force })
				if !s.upToDate {
					s.outcomes[s.index] = driver.Execute(ctx, shared, s.commands[s.index])
				}
				if s.pending.Add(-1) == 0 {
					s.finish(ctx, state)
				}
			}
		})
	}
	summary, err := b.report(tasks, len(steps))
	workers.Wait()
	return summary, errors.Join(err, state.save(b.State, tasks), ctx.Err())
}

// plan parses every command, and checks that no two write one file.
func (b *Builder) plan(targets []Target) ([]*task, error) {
	var tasks []*task
	var errs []error
	writers := map[string]string{}
	for i := range targets {
		t := &task{Target: &targets[i], done: make(chan struct{})}
		var outputs []string
		for _, args := range t.Commands {
			cmd, err := b.parse(args, t.Blob != nil)
			if err != nil {
				t.failed = true
				fmt.Fprintf(&t.messages, "%s: error: %v\n", t.Origin, err)
				t.commands, outputs = nil, nil
				break
			}
			t.commands, outputs = append(t.commands, cmd), append(outputs, cmd.Files.Paths()...)
		}
		if t.Blob != nil {
			outputs = append(outputs, t.Blob.Path, t.Blob.HeaderPath)
		}
		for _, path := range outputs {
			if path == "" || path == flags.Standard || path == os.DevNull || flags.IsFolder(path) {
				continue
			}
			if other, taken := writers[filepath.Clean(path)]; taken {
				errs = append(errs, fmt.Errorf("%s: %s is also written by %s", t.Origin, path, other))
			}
			writers[filepath.Clean(path)] = t.Origin
		}
		t.key, t.outcomes = keyOf(t), make([]driver.Outcome, len(t.commands))
		if t.pending.Store(int32(len(t.commands))); len(t.commands) == 0 {
			close(t.done)
		}
		tasks = append(tasks, t)
	}
	return tasks, errors.Join(errs...)
}

func (b *Builder) parse(args []string, forBlob bool) (*flags.Command, error) {
	cmd, err := flags.Parse(args)
	switch {
	case err != nil:
		return nil, err
	case cmd.Help || cmd.ShowVersion || cmd.File == flags.Standard:
		return nil, errors.New("a command in a batch must compile a file")
	case forBlob:
		cmd.Output = compiler.Binary
	}
	if cmd.Color == nil && cmd.Files.Message == "" {
		cmd.Color = &b.Color
	}
	return cmd, nil
}

// finish writes a target's files once all its compiles have ended.
func (t *task) finish(ctx context.Context, state *state) {
	defer close(t.done)
	outcomes := t.outcomes
	t.outcomes = nil
	if t.upToDate {
		return
	}
	if t.record = nil; ctx.Err() != nil {
		t.failed = true
		return
	}
	var files []atomicfile.File
	for i, o := range outcomes {
		t.messages.WriteString(o.Messages)
		if o.Status != driver.StatusOK {
			t.failed = true
			fmt.Fprintf(&t.messages, "%s: failed: hlslc %s\n", t.Origin, strings.Join(t.Commands[i], " "))
		}
	}
	for _, o := range outcomes {
		// A failed compile's only file is that of -Fe.
		if !t.failed || o.Status != driver.StatusOK {
			files = append(files, o.Files...)
		}
	}
	if t.Blob != nil && !t.failed {
		files = append(files, t.Blob.files(outcomes)...)
	}
	repeatable := !t.failed
	files = slices.DeleteFunc(files, func(f atomicfile.File) bool {
		if f.Path == flags.Standard {
			t.stdout, repeatable = append(t.stdout, f.Data...), false
		}
		return f.Path == flags.Standard
	})
	if err := writeFiles(files); err != nil {
		t.failed = true
		fmt.Fprintf(&t.messages, "%s: error: %v\n", t.Origin, err)
	} else if repeatable {
		t.record = state.newRecord(outcomes, files)
	}
}

func writeFiles(files []atomicfile.File) error {
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
			return err
		}
	}
	return atomicfile.Write(files...)
}

// report waits for the tasks in order, and prints what each has to say.
func (b *Builder) report(tasks []*task, total int) (Summary, error) {
	var summary Summary
	var failure error
	done := 0
	for _, t := range tasks {
		<-t.done
		switch {
		case t.failed:
			summary.Failed += len(t.Commands)
		case t.upToDate:
			summary.UpToDate += len(t.Commands)
		default:
			summary.Built += len(t.Commands)
		}
		if t.messages.Len() > 0 {
			_, _ = io.WriteString(b.Stderr, t.messages.String())
		}
		if len(t.stdout) > 0 && failure == nil {
			_, failure = b.Stdout.Write(t.stdout)
		}
		if done += len(t.commands); b.Progress != nil && !t.upToDate {
			b.Progress(done, total)
		}
	}
	return summary, failure
}
