package lit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// shell runs the RUN lines of one test. The commands of a pipeline run one after
// another, and any that fails fails the line.
type shell struct {
	suite         *Suite
	test, scratch string
	dir           string
	// log collects what the line's commands print and no pipe or file takes.
	log bytes.Buffer
}

// process is the surroundings of one command.
type process struct {
	*shell
	env            []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// brokenError is a failure that `not` and `||` do not excuse: a crash, or a mistake in the test.
type brokenError struct{ error }

func broken(format string, args ...any) error { return brokenError{fmt.Errorf(format, args...)} }

func isBroken(err error) bool { return errors.As(err, new(brokenError)) }

var (
	operators = []string{"&&", "||", "|", ";", "2>&1", "2>", "&>", ">>", ">", "<"}
	wordForm  = regexp.MustCompile(`^(?:[^\s'"\\|&;<>]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+`)
	// Inside double quotes a backslash protects only a quote or a backslash.
	quotingForm      = regexp.MustCompile(`\\.|'[^']*'|"(?:[^"\\]|\\.)*"`)
	substitutionForm = regexp.MustCompile(`%(?:%|[a-z][a-z0-9]+(?:-[a-z]+)?|[sStT])`)
)

// split cuts a line into operators and words, which keep their quotes.
func split(line string) ([]string, error) {
	var tokens []string
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		token := wordForm.FindString(line)
		if i := slices.IndexFunc(operators, func(op string) bool { return strings.HasPrefix(line, op) }); i >= 0 {
			token = operators[i]
		}
		if token == "" {
			return nil, broken("cannot read %q", line)
		}
		tokens, line = append(tokens, token), line[len(token):]
	}
	return tokens, nil
}

// expand removes a word's quotes and then substitutes, so that paths need none.
func (sh *shell) expand(word string) (string, error) {
	word = quotingForm.ReplaceAllStringFunc(word, func(quoted string) string {
		switch quoted[0] {
		case '\\':
			return quoted[1:]
		case '"':
			quoted = strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(quoted)
		}
		return quoted[1 : len(quoted)-1]
	})
	var failure error
	word = substitutionForm.ReplaceAllStringFunc(word, func(name string) string {
		switch name {
		case "%%":
			return "%"
		case "%s":
			return sh.test
		case "%S":
			return filepath.Dir(sh.test)
		case "%t":
			return filepath.Join(sh.scratch, "t")
		case "%T":
			return sh.scratch
		}
		path, err := sh.suite.Tool(name[1:])
		if err != nil {
			failure = brokenError{err}
		}
		return path
	})
	return word, failure
}

func (sh *shell) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(sh.dir, name)
}

func (sh *shell) run(line string) error {
	tokens, err := split(line)
	for joint := ";"; len(tokens) > 0 && !isBroken(err); {
		end := slices.IndexFunc(tokens, func(t string) bool { return t == "&&" || t == "||" || t == ";" })
		if end < 0 {
			end, tokens = len(tokens), append(tokens, ";")
		}
		// Unlike a real shell, ';' does not hide a failure.
		if (err != nil) == (joint == "||") {
			err = sh.pipeline(tokens[:end])
		}
		joint, tokens = tokens[end], tokens[end+1:]
	}
	return err
}

func (sh *shell) pipeline(tokens []string) error {
	input := new(bytes.Buffer)
	for {
		end := slices.Index(tokens, "|")
		if end < 0 {
			return process{sh, nil, input, &sh.log, &sh.log}.command(tokens)
		}
		output := new(bytes.Buffer)
		if err := (process{sh, nil, input, output, &sh.log}).command(tokens[:end]); err != nil {
			sh.log.Write(output.Bytes())
			return err
		}
		input, tokens = output, tokens[end+1:]
	}
}

// command applies a command's redirections, in order, and runs it.
func (p process) command(tokens []string) error {
	var args []string
	for i := 0; i < len(tokens); i++ {
		op := ""
		if tokens[i] == "2>&1" {
			p.stderr = p.stdout
			continue
		} else if slices.Contains(operators, tokens[i]) && i+1 < len(tokens) {
			op, i = tokens[i], i+1
		}
		word, err := p.expand(tokens[i])
		if err != nil {
			return err
		}
		if op == "" {
			args = append(args, word)
			continue
		}
		file, err := p.redirect(op, word)
		if err != nil {
			return brokenError{err}
		}
		defer file.Close()
	}
	return p.start(args)
}

func (p *process) redirect(op, name string) (*os.File, error) {
	if name == "/dev/null" {
		name = os.DevNull
	} else {
		name = p.path(name)
	}
	mode := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	switch op {
	case "<":
		mode = os.O_RDONLY
	case ">>":
		mode = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	file, err := os.OpenFile(name, mode, 0o666)
	switch op {
	case "<":
		p.stdin = file
	case "2>":
		p.stderr = file
	case "&>":
		p.stdout, p.stderr = file, file
	default:
		p.stdout = file
	}
	return file, err
}

func (p process) start(args []string) error {
	if len(args) == 0 {
		return broken("a command is missing")
	}
	if run := builtin(args[0]); run != nil {
		if err := run(p, args[1:]); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return nil
	}
	if i := slices.Index(args, "-verify"); i > 0 && strings.HasPrefix(filepath.Base(args[0]), "hlslc") {
		return p.verify(slices.Delete(args, i, i+1))
	}
	return p.program(args)
}

// tool runs the program that %name stands for.
func (p process) tool(name string, args ...string) error {
	path, err := p.suite.Tool(name)
	if err != nil {
		return brokenError{err}
	}
	return p.start(append([]string{path}, args...))
}

// commandTimeout ends a command that hangs.
const commandTimeout = 3 * time.Minute

var crashForm = regexp.MustCompile(`internal compiler error|(?m)^goroutine \d+ .*\[`)

func (p process) program(args []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env = p.dir, append(append(os.Environ(), "HLSLC_DEBUG=verify,stack"), p.env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.stdin, p.stdout, &stderr
	err := cmd.Run()
	if _, failure := p.stderr.Write(stderr.Bytes()); err == nil {
		return failure
	}
	if cmd.ProcessState == nil || !cmd.ProcessState.Exited() || crashForm.Match(stderr.Bytes()) {
		return broken("%s did not finish: %w", filepath.Base(args[0]), err)
	}
	return fmt.Errorf("%s: %w", filepath.Base(args[0]), err)
}
