package lit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/tests/lit/filecheck"
)

// builtin returns the command of that name that the shell has built in, or nil.
func builtin(name string) func(process, []string) error {
	switch name {
	case "FileCheck":
		return process.fileCheck
	case "not":
		return process.not
	case "exits":
		return process.exits
	case "env":
		return process.withEnv
	case "split-file":
		return process.splitFile
	case "validate":
		return process.validate
	case "run-compute":
		return process.runCompute
	case "count":
		return process.count
	case "diff", "cmp":
		return process.diff
	case "echo":
		return process.echo
	case "cat":
		return process.cat
	case "cp":
		return process.copy
	case "cd":
		return eachPath(func(p process, path string) error { p.dir = path; return nil })
	case "exists":
		return eachPath(func(_ process, path string) error { _, err := os.Stat(path); return err })
	case "mkdir":
		return eachPath(func(_ process, path string) error { return os.MkdirAll(path, 0o777) })
	case "rm":
		return eachPath(func(_ process, path string) error { return os.RemoveAll(path) })
	}
	return nil
}

// eachPath makes a command that acts on each of its operands, and ignores flags such as -p and -rf.
func eachPath(act func(process, string) error) func(process, []string) error {
	return func(p process, args []string) error {
		for _, name := range operands(args) {
			if err := act(p, p.path(name)); err != nil {
				return err
			}
		}
		return nil
	}
}

func operands(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return len(arg) > 1 && arg[0] == '-' })
}

// read returns the contents of a file, or for "-" or "" of standard input.
func (p process) read(name string) (string, error) {
	var data []byte
	var err error
	if name == "" || name == "-" {
		data, err = io.ReadAll(p.stdin)
	} else {
		data, err = os.ReadFile(p.path(name))
	}
	if err != nil {
		return "", brokenError{err}
	}
	return string(data), nil
}

func (p process) write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(p.path(name)), 0o777); err != nil {
		return err
	}
	return os.WriteFile(p.path(name), []byte(text), 0o666)
}

func (p process) fileCheck(args []string) error {
	command, err := filecheck.ParseArgs(args)
	if err != nil {
		return brokenError{err}
	}
	checks, err := p.read(command.CheckFile)
	input, inputErr := p.read(command.InputFile)
	if err := errors.Join(err, inputErr); err != nil {
		return err
	}
	return filecheck.Check(filepath.Base(command.CheckFile), checks, input, command.Options)
}

func (p process) not(args []string) error {
	switch err := p.start(args); {
	case err == nil:
		return errors.New("the command succeeded")
	case isBroken(err):
		return err
	}
	return nil
}

// exits runs a program that must end with the given status.
func (p process) exits(args []string) error {
	if len(args) < 2 {
		return broken("usage: exits STATUS COMMAND...")
	}
	err := p.start(args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && !isBroken(err) && strconv.Itoa(exit.ExitCode()) == args[0] {
		return nil
	}
	return errors.Join(errors.New("expected status "+args[0]), err)
}

func (p process) withEnv(args []string) error {
	for len(args) > 0 && strings.Contains(args[0], "=") {
		p.env, args = append(p.env, args[0]), args[1:]
	}
	return p.start(args)
}

func (p process) echo(args []string) error {
	_, err := fmt.Fprintln(p.stdout, strings.Join(args, " "))
	return err
}

func (p process) cat(args []string) error {
	if len(args) == 0 {
		args = []string{"-"}
	}
	for _, name := range args {
		text, err := p.read(name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(p.stdout, text); err != nil {
			return err
		}
	}
	return nil
}

func (p process) copy(args []string) error {
	if args = operands(args); len(args) != 2 {
		return broken("usage: cp FROM TO")
	}
	if info, err := os.Stat(p.path(args[0])); err == nil && info.IsDir() {
		return os.CopyFS(p.path(args[1]), os.DirFS(p.path(args[0])))
	}
	text, err := p.read(args[0])
	if err != nil {
		return err
	}
	return p.write(args[1], text)
}

func (p process) count(args []string) error {
	text, err := p.read("-")
	if got := strconv.Itoa(strings.Count(text, "\n")); err == nil && !slices.Equal(args, []string{got}) {
		return fmt.Errorf("the input has %s lines:\n%s", got, text)
	}
	return err
}

func (p process) diff(args []string) error {
	if args = operands(args); len(args) != 2 {
		return broken("usage: diff FILE FILE")
	}
	a, errA := p.read(args[0])
	b, errB := p.read(args[1])
	if err := errors.Join(errA, errB); err != nil || a == b {
		return err
	}
	x, y := append(strings.SplitAfter(a, "\n"), ""), append(strings.SplitAfter(b, "\n"), "")
	i := 0
	for x[i] == y[i] {
		i++
	}
	return fmt.Errorf("the files differ at line %d:\n< %.200q\n> %.200q", i+1, x[i], y[i])
}

var partForm = regexp.MustCompile(`^(?://|#|;)--- *(\S.*?)\s*$`)

// splitFile writes each part of a file that follows a line "//--- NAME" into a
// folder. With --leading-lines a part's lines keep their numbers.
func (p process) splitFile(args []string) error {
	names := operands(args)
	if len(names) != 2 {
		return broken("usage: split-file [--leading-lines] FILE FOLDER")
	}
	text, err := p.read(names[0])
	if err != nil {
		return err
	}
	parts, part, number := map[string]*bytes.Buffer{}, new(bytes.Buffer), 0
	for line := range strings.Lines(text) {
		number++
		m := partForm.FindStringSubmatch(line)
		if m == nil {
			part.WriteString(line)
			continue
		}
		if parts[m[1]] != nil || !filepath.IsLocal(m[1]) {
			return broken("line %d: %q cannot name a part", number, m[1])
		}
		part = new(bytes.Buffer)
		if parts[m[1]] = part; slices.Contains(args, "--leading-lines") {
			part.WriteString(strings.Repeat("\n", number))
		}
	}
	for name, part := range parts {
		err = errors.Join(err, p.write(filepath.Join(names[1], name), part.String()))
	}
	return err
}

// validate gives each file to the outside tool that judges its kind, where that tool is present.
func (p process) validate(args []string) error {
	for _, name := range args {
		text, err := p.read(name)
		if err != nil {
			return err
		}
		command := []string{"opt", "-passes=verify", "-disable-output", name}
		if strings.HasPrefix(text, "DXBC") {
			command = []string{"dxv", name}
		} else if strings.HasPrefix(text, "\x03\x02\x23\x07") {
			command = []string{"spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", name}
		}
		if present, _ := p.suite.has(command[0]); present {
			if err := p.tool(command[0], command[1:]...); err != nil {
				return err
			}
		}
	}
	return nil
}
